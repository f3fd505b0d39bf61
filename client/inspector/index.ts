import * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Cursor } from "../cursor";
import type { Server } from "../server";
import { INSPECTOR, InspectorPanel } from "./panel";

const BESIDE = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };

/** The panel beside the page. There is one at most, and it comes back after a reload. */
export function registerInspector(
  context: vscode.ExtensionContext,
  server: Server,
  cursor: Cursor,
): void {
  let open: vscode.WebviewPanel | undefined;
  const adopt = (panel: vscode.WebviewPanel): void => {
    // A restored tab is handed over only when it is first shown, perhaps after another was opened.
    open?.dispose();
    open = panel;
    const inspector = new InspectorPanel(panel, context.extensionUri, server, cursor);
    panel.onDidDispose(() => {
      inspector.dispose();
      if (open === panel) open = undefined;
    });
  };

  context.subscriptions.push(
    vscode.window.registerWebviewPanelSerializer(INSPECTOR.viewType, {
      deserializeWebviewPanel: (panel) => Promise.resolve(adopt(panel)),
    }),
  );
  registerCommands(context, {
    async showInspector() {
      if (open?.visible) {
        open.dispose();
        return;
      }
      await vscode.commands
        .executeCommand("editor.action.hideHover")
        .then(undefined, () => undefined);
      if (open) open.reveal(BESIDE.viewColumn, BESIDE.preserveFocus);
      else adopt(vscode.window.createWebviewPanel(INSPECTOR.viewType, INSPECTOR.title, BESIDE));
    },
  });
}
