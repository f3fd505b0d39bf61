import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import type { Target } from "../server/src/protocol/review";
import { registerCommands } from "./commands";
import type { Cursor } from "./cursor";
import { toRange } from "./ranges";
import type { Server } from "./server";

export function registerNavigation(
  context: vscode.ExtensionContext,
  _server: Server,
  cursor: Cursor,
): void {
  const showDocs = (page: string, fragment = ""): Thenable<unknown> => {
    const uri = vscode.Uri.joinPath(context.extensionUri, "docs", page).with({ fragment });
    return vscode.commands.executeCommand("markdown.showPreviewToSide", uri);
  };
  registerCommands(context, {
    goTo: ({ uri, range }: Location) =>
      vscode.window.showTextDocument(vscode.Uri.parse(uri), { selection: toRange(range) }),
    reveal: (target: Target) => cursor.reveal(target),
    explainSignal: (code?: string) => showDocs("signals.md", code),
    showKeys: () => showDocs("reviewing.md", "keys"),
  });
}
