import * as vscode from "vscode";
import type { Target } from "../../server/src/protocol/review";
import { registerCommands, type Commands } from "../commands";
import type { Cursor } from "../cursor";
import type { Server } from "../server";
import { bulkCommands } from "./bulk";
import { correctionCommands } from "./corrections";
import { decisionCommands } from "./decisions";
import { filterCommands } from "./filter";
import { omissionCommands } from "./omissions";
import { createReviewView } from "./view";
import { Walk } from "./walk";

/** The queue, and every key of the workbench. */
export function registerReview(
  context: vscode.ExtensionContext,
  server: Server,
  cursor: Cursor,
): void {
  const walk = new Walk(server, cursor);
  context.subscriptions.push(walk, createReviewView(walk));
  registerCommands(context, filterCommands(walk));
  registerCommands(
    context,
    inTurn({
      async startReviewing() {
        await vscode.commands.executeCommand("overread.review.focus");
        await walk.step("current");
        if (cursor.revealed) await vscode.commands.executeCommand("overread.inspector.offer");
      },
      next: () => walk.step("next"),
      previous: () => walk.step("previous"),
      skip: () => walk.step("skip"),
      "queue.show": (target: Target) => walk.step(target),
      ...decisionCommands(walk),
      ...correctionCommands(walk),
      ...bulkCommands(walk),
      ...omissionCommands(walk),
    }),
  );
}

/** Each command waits for the one before, so that a quick second key meets the next candidate. */
function inTurn(commands: Commands): Commands {
  let last: Promise<unknown> = Promise.resolve();
  const queued =
    (run: Commands[string]): Commands[string] =>
    (...args) => {
      const result = last.then(() => run(...args));
      last = result.catch(() => undefined);
      return result;
    };
  return Object.fromEntries(Object.entries(commands).map(([name, run]) => [name, queued(run)]));
}
