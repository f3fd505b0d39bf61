import type * as vscode from "vscode";
import { registerCommands } from "../commands";
import { urisAmong } from "../files";
import type { Server } from "../server";
import { AuditPanel } from "./panel";

export function registerAudit(context: vscode.ExtensionContext, server: Server): void {
  let panel: AuditPanel | undefined;
  registerCommands(context, {
    /** Takes a file's URI or a source's tree item. With neither, it audits all under review. */
    async audit(clicked?: unknown, selected?: unknown) {
      const uris = urisAmong(clicked, selected);
      if (uris[0]) await server.startFor(uris[0]);
      panel ??= new AuditPanel(context.extensionUri, server, () => (panel = undefined));
      await panel.show(uris);
    },
  });
}
