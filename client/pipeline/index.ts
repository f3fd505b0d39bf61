import * as vscode from "vscode";
import { z } from "zod";
import type { Target } from "../../server/src/protocol/review";
import { registerCommands } from "../commands";
import type { Cursor } from "../cursor";
import type { Server } from "../server";
import { Models } from "./models";
import { askVerifier, offerVerifier } from "./opinion";
import { Runs } from "./runs";

export function registerPipeline(
  context: vscode.ExtensionContext,
  server: Server,
  cursor: Cursor,
): void {
  const models = new Models(context, server);
  const runs = new Runs(server, models);
  context.subscriptions.push(runs, offerVerifier(server));
  registerCommands(context, {
    extract: (clicked?: unknown, selected?: unknown) =>
      runs.start("extract", filesIn(clicked, selected)),
    verify: (clicked?: unknown, selected?: unknown) =>
      runs.start("verify", filesIn(clicked, selected)),
    askVerifier: async (target?: Target) =>
      askVerifier(server, models, target ?? (await cursor.requireMark()).target),
    // Their results are dropped: any extension can run a command, and a model comes with its key.
    setUpModel: () => models.setUp("model").then(() => undefined),
    setUpVerifier: () => models.setUp("verifier").then(() => undefined),
  });
}

const sourceItem = z.object({ uri: z.string() });

/** What was selected in the Explorer, or clicked there or in the Documents view. */
function filesIn(clicked: unknown, selected: unknown): vscode.Uri[] {
  const items: unknown[] = Array.isArray(selected) ? selected : [clicked];
  return items.flatMap((item) => {
    if (item instanceof vscode.Uri) return [item];
    const uri = sourceItem.safeParse(item).data?.uri;
    return uri === undefined ? [] : [vscode.Uri.parse(uri)];
  });
}
