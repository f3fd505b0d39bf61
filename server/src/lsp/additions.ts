import {
  MarkupContent,
  MarkupKind,
  type CodeAction,
  type CodeActionParams,
  type Connection,
  type DocumentSymbol,
  type DocumentSymbolParams,
  type Hover,
  type HoverParams,
} from "vscode-languageserver";
import { answer } from "./requests";

/**
 * A connection takes one handler for each request. This lets other features add to the hovers,
 * code actions, outlines and commands that the handlers on `connection` give.
 */
export class Additions {
  /** Each gives Markdown, or an empty string. */
  readonly hovers: ((params: HoverParams) => Promise<string>)[] = [];
  readonly actions: ((params: CodeActionParams) => Promise<CodeAction[]>)[] = [];
  /** The first to give an outline has the document to itself. */
  readonly outlines: ((params: DocumentSymbolParams) => DocumentSymbol[] | undefined)[] = [];
  readonly commands = new Map<string, (args: unknown[]) => Promise<unknown>>();
  readonly connection: Connection;

  constructor(plain: Connection) {
    this.connection = {
      ...plain,
      onHover: (handler) =>
        plain.onHover(async (params, ...rest) => {
          const own = await handler(params, ...rest);
          if (own instanceof Error) throw own;
          return joined(own ?? null, await Promise.all(this.hovers.map((add) => add(params))));
        }),
      onCodeAction: (handler) =>
        plain.onCodeAction(async (params, ...rest) => {
          const own = await handler(params, ...rest);
          if (own instanceof Error) throw own;
          const added = await Promise.all(this.actions.map((add) => add(params)));
          return [...(own ?? []), ...added.flat()];
        }),
      onDocumentSymbol: (handler) =>
        plain.onDocumentSymbol(
          (params, ...rest) =>
            this.outlines.map((add) => add(params)).find(Boolean) ?? handler(params, ...rest),
        ),
      onExecuteCommand: (handler) =>
        plain.onExecuteCommand((params, ...rest): unknown => {
          const run = this.commands.get(params.command);
          return run ? answer(() => run(params.arguments ?? [])) : handler(params, ...rest);
        }),
    };
  }
}

function joined(own: Hover | null, added: readonly string[]): Hover | null {
  if (!added.some(Boolean)) return own;
  const first = MarkupContent.is(own?.contents) ? own.contents.value : "";
  const value = [first, ...added].filter(Boolean).join("\n\n---\n\n");
  return { ...own, contents: { kind: MarkupKind.Markdown, value } };
}
