import type { Context } from "./context";

export function serveInspector(context: Context): void {
  void context;
}
