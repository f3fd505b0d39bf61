import { SERVER_COMMANDS, type MarkView, type Target } from "../../server/src/protocol/review";
import { confirm, given, type Commands } from "../commands";
import type { Walk } from "./walk";

/** Keep, reject, unsure, reasons and undo. The keys move on, and a click on a list or a link stays. */
export function decisionCommands(walk: Walk): Commands {
  const { server, cursor } = walk;
  const decide = async (target: Target, choice: string): Promise<void> =>
    confirm(await server.execute(SERVER_COMMANDS.decide, target, choice));

  const byKey = (choice: string) => async () => {
    const mark = await cursor.requireMark();
    // After a correction, "keep" means that the correction is finished.
    if (!(choice === "keep" && mark.decision?.isCorrected)) await decide(mark.target, choice);
    await moveOnFrom(walk, mark);
  };

  return {
    keep: byKey("keep"),
    reject: byKey("reject"),
    unsure: byKey("unsure"),
    async undo() {
      const done = await server.execute(SERVER_COMMANDS.undo);
      confirm(done);
      if (done.target) await walk.step(done.target).catch(() => undefined);
    },
    reason: async (reason: string) => confirm(await server.execute(SERVER_COMMANDS.reason, reason)),
    // These have their own names, so that a lost argument can never mean the cursor or the last decision.
    keepItem: (item?: { target: Target }) => decide(given(item).target, "keep"),
    rejectItem: (item?: { target: Target }) => decide(given(item).target, "reject"),
    undoItem: async (item?: { entry: string }) =>
      confirm(await server.execute(SERVER_COMMANDS.undo, given(item).entry)),
  };
}

/** On to the next flag, unless the reviewer had turned aside to an unflagged candidate. */
export async function moveOnFrom(walk: Walk, { target, tier }: MarkView): Promise<void> {
  if (walk.isAt(target)) await walk.step("onward");
  else if (tier !== "allow") await walk.step("current");
}
