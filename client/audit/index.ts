import * as vscode from "vscode";
import { z } from "zod";
import { registerCommands } from "../commands";
import type { Server } from "../server";
import { AuditPanel } from "./panel";

const sourceItem = z.object({ uri: z.string() });

export function registerAudit(context: vscode.ExtensionContext, server: Server): void {
  let panel: AuditPanel | undefined;
  registerCommands(context, {
    /** Takes a file's URI or a source's tree item. With neither, it audits all under review. */
    async audit(clicked?: unknown, selected?: unknown) {
      const given: unknown[] = Array.isArray(selected) ? selected : [clicked];
      const uris = given.flatMap(uriOf);
      if (uris[0]) await server.startFor(uris[0]);
      panel ??= new AuditPanel(context.extensionUri, server, () => (panel = undefined));
      await panel.show(uris);
    },
  });
}

function uriOf(argument: unknown): vscode.Uri[] {
  if (argument instanceof vscode.Uri) return [argument];
  const item = sourceItem.safeParse(argument).data;
  return item ? [vscode.Uri.parse(item.uri)] : [];
}
