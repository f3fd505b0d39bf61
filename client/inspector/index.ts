import * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Cursor } from "../cursor";
import type { Server } from "../server";
import { INSPECTOR, InspectorPanel } from "./panel";

const BESIDE = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
const HIDDEN_KEY = "isInspectorHidden";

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
      deserializeWebviewPanel(panel) {
        adopt(panel);
        return Promise.resolve();
      },
    }),
  );
  const show = async (): Promise<void> => {
    await cursor.hideHover();
    if (open) open.reveal(BESIDE.viewColumn, BESIDE.preserveFocus);
    else adopt(vscode.window.createWebviewPanel(INSPECTOR.viewType, INSPECTOR.title, BESIDE));
  };
  registerCommands(context, {
    async showInspector() {
      const isHiding = open?.visible === true;
      void context.globalState.update(HIDDEN_KEY, isHiding);
      if (isHiding) open?.dispose();
      else await show();
    },
    /** Opens with the queue, unless the reviewer last chose to hide it. */
    "inspector.offer": () => context.globalState.get(HIDDEN_KEY) === true || show(),
  });
}
