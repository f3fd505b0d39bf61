import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import { selectRequest, type Target } from "../server/src/protocol/review";
import { registerCommands } from "./commands";
import { toRange } from "./ranges";
import type { Server } from "./server";

export function registerNavigation(context: vscode.ExtensionContext, server: Server): void {
  registerCommands(context, {
    goTo: ({ uri, range }: Location) =>
      vscode.window.showTextDocument(vscode.Uri.parse(uri), { selection: toRange(range) }),

    /** Puts the cursor on a candidate, which outlines its mentions, and opens its hover. */
    async reveal(target: Target) {
      const start = await server.request(selectRequest, target);
      const selection = start ? toRange({ start, end: start }) : undefined;
      await vscode.window.showTextDocument(vscode.Uri.parse(target.page), { selection });
      if (selection)
        await vscode.commands.executeCommand("editor.action.showHover", { focus: "noAutoFocus" });
    },

    explainSignal(code = "") {
      const reference = vscode.Uri.joinPath(context.extensionUri, "docs", "signals.md");
      return vscode.commands.executeCommand(
        "markdown.showPreviewToSide",
        reference.with({ fragment: code }),
      );
    },
  });
}
