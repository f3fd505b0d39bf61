import { SERVER_COMMANDS, type MarkView, type Target } from "../../server/src/protocol/review";
import { confirm, given, type Commands } from "../commands";
import type { Keys } from "./keys";
import type { Walk } from "./walk";

/** Keep, reject, unsure, reasons and undo. The keys move on, and a click on a list or a link stays. */
export function decisionCommands(walk: Walk, keys: Keys): Commands {
  const { server } = walk;
  const decide = async (target: Target, choice: string): Promise<void> =>
    confirm(await server.execute(SERVER_COMMANDS.decide, target, choice));

  const byKey = (choice: string): Commands[string] =>
    keys.onCandidate(choice, "moves", async (mark) => {
      // After a correction, "keep" means that the correction is finished.
      if (!(choice === "keep" && mark.decision?.isCorrected)) await decide(mark.target, choice);
      await moveOnFrom(walk, mark);
    });
  // These have their own names, so that a lost argument can never mean the cursor or the last decision.
  const byClick = (choice: string): Commands[string] =>
    keys.inTurn("stays", (item?: { target: Target }) => decide(given(item).target, choice));

  return {
    keep: byKey("keep"),
    reject: byKey("reject"),
    unsure: byKey("unsure"),
    undo: keys.undo(async () => {
      const done = await server.execute(SERVER_COMMANDS.undo);
      confirm(done);
      if (done.target) await walk.step(done.target).catch(() => undefined);
    }),
    reason: keys.reason(async (reason) =>
      confirm(await server.execute(SERVER_COMMANDS.reason, reason)),
    ),
    keepItem: byClick("keep"),
    rejectItem: byClick("reject"),
    undoItem: keys.inTurn("stays", async (item?: { entry: string }) =>
      confirm(await server.execute(SERVER_COMMANDS.undo, given(item).entry)),
    ),
  };
}

/** On through the queue, unless the reviewer had turned aside to an unflagged candidate. */
export async function moveOnFrom(walk: Walk, { target, tier }: MarkView): Promise<void> {
  if (walk.isAt(target)) await walk.step("onward");
  else if (tier !== "allow") await walk.step("current");
}
