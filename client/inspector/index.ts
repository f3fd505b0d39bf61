import type { ExtensionContext } from "vscode";
import type { Cursor } from "../cursor";
import type { Server } from "../server";

export function registerInspector(context: ExtensionContext, server: Server, cursor: Cursor): void {
  void [context, server, cursor];
}
