import * as vscode from "vscode";
import {
  markAtRequest,
  PAGE_SCHEME,
  selectRequest,
  type MarkView,
  type Target,
} from "../server/src/protocol/review";
import { toRange } from "./ranges";
import type { Server } from "./server";

/** The candidate that the reviewer is on, shared by the narrative, the views and the panel. */
export class Cursor implements vscode.Disposable {
  readonly #moved = new vscode.EventEmitter<void>();
  readonly #listener: vscode.Disposable;

  /** Fires when the cursor may be on another candidate or page. */
  readonly onDidMove = this.#moved.event;
  /** The last candidate that was gone to. Selecting text does not change it. */
  revealed?: Target;
  /** Set while a panel shows the evidence, which the hover would repeat. */
  isExplainedElsewhere = false;

  constructor(private readonly server: Server) {
    this.#listener = vscode.Disposable.from(
      vscode.window.onDidChangeTextEditorSelection(() => this.#moved.fire()),
      vscode.window.onDidChangeActiveTextEditor(() => this.#moved.fire()),
    );
  }

  /** The editor being worked in. While a panel has the focus, the page beside it. */
  get editor(): vscode.TextEditor | undefined {
    return vscode.window.activeTextEditor ?? vscode.window.visibleTextEditors.find(isPage);
  }

  /** The editor, if it shows a page. */
  get page(): vscode.TextEditor {
    const { editor } = this;
    if (editor && isPage(editor)) return editor;
    throw new Error("Open a document from the Documents view first.");
  }

  async mark(): Promise<MarkView | undefined> {
    const { editor } = this;
    if (!editor || !this.server.isStarted) return undefined;
    const { line, character } = editor.selection.start;
    const params = { uri: editor.document.uri.toString(), position: { line, character } };
    return (await this.server.request(markAtRequest, params)) ?? undefined;
  }

  async requireMark(): Promise<MarkView> {
    const mark = await this.mark();
    if (!mark) throw new Error("Put the cursor on an extraction first.");
    return mark;
  }

  /** Goes to a candidate, which outlines its mentions and shows why it was flagged. */
  async reveal(target: Target, { preserveFocus = false } = {}): Promise<void> {
    const start = await this.server.request(selectRequest, target);
    const range = start ? toRange({ start, end: start }) : new vscode.Range(0, 0, 0, 0);
    const { viewColumn = vscode.ViewColumn.One } =
      vscode.window.visibleTextEditors.find(isPage) ?? vscode.window.activeTextEditor ?? {};
    await this.hideHover();
    const editor = await vscode.window.showTextDocument(vscode.Uri.parse(target.page), {
      viewColumn,
      preserveFocus,
      selection: range,
    });
    editor.selection = new vscode.Selection(range.start, range.end);
    this.revealed = target;
    this.#moved.fire();
    if (start && !preserveFocus && !this.isExplainedElsewhere) {
      await vscode.commands.executeCommand("editor.action.showHover", { focus: "noAutoFocus" });
    }
  }

  /** Older editors lack the command. */
  async hideHover(): Promise<void> {
    await vscode.commands
      .executeCommand("editor.action.hideHover")
      .then(undefined, () => undefined);
  }

  dispose(): void {
    this.#listener.dispose();
    this.#moved.dispose();
  }
}

function isPage({ document }: vscode.TextEditor): boolean {
  return document.uri.scheme === PAGE_SCHEME;
}
