import type * as vscode from "vscode";
import type { Target } from "../../server/src/protocol/review";
import { registerCommands } from "../commands";
import type { Cursor } from "../cursor";
import { urisAmong } from "../files";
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
      runs.start("extract", urisAmong(clicked, selected)),
    verify: (clicked?: unknown, selected?: unknown) =>
      runs.start("verify", urisAmong(clicked, selected)),
    askVerifier: async (target?: Target) =>
      askVerifier(server, models, target ?? (await cursor.requireMark()).target),
    // Their results are dropped: any extension can run a command, and a model comes with its key.
    setUpModel: () => models.setUp("model").then(() => undefined),
    setUpVerifier: () => models.setUp("verifier").then(() => undefined),
  });
}
