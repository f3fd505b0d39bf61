import * as vscode from "vscode";
import { asPlainText, SERVER_COMMANDS } from "../../server/src/protocol/review";
import { similarRequest, type Judgement, type Likeness } from "../../server/src/protocol/workbench";
import { confirm, count, type Commands } from "../commands";
import type { Keys } from "./keys";
import type { Walk } from "./walk";

/** Decides all like the candidate at the cursor, after showing each, in one step to undo. */
export function bulkCommands(walk: Walk, keys: Keys): Commands {
  const { server } = walk;
  return {
    bulk: keys.onCandidate("bulk", "moves", async (mark) => {
      const cancel = new vscode.CancellationTokenSource();
      const offers = server.request(similarRequest, mark.target, cancel.token).then(
        (groups) => groups.flatMap(offersOf),
        (error: unknown) => {
          if (!cancel.token.isCancellationRequested) throw error;
          return [];
        },
      );
      const title = asPlainText(`All like ${mark.label}`);
      const offer = await vscode.window.showQuickPick(offers, {
        title,
        placeHolder: "You will see each of them next. Escape cancels.",
      });
      cancel.cancel();
      if (!offer) return;
      const members = offer.members.map(({ target, label, title: document, context }) => ({
        target,
        label: asPlainText(label),
        description: asPlainText(document),
        detail: asPlainText(context),
        picked: true,
      }));
      const chosen = await vscode.window.showQuickPick(members, {
        title: `${offer.label} ${offer.description}`,
        placeHolder: "Untick any to leave out, then press Enter",
        canPickMany: true,
        matchOnDetail: true,
      });
      if (!chosen?.length) return;
      const targets = chosen.map(({ target }) => target);
      confirm(await server.execute(SERVER_COMMANDS.bulk, targets, offer.judgement));
      await walk.step("current");
    }),
  };
}

interface Offer extends vscode.QuickPickItem {
  readonly description: string;
  readonly judgement: Judgement;
  readonly members: Likeness["members"];
}

function offersOf({ description, edit, members, count: all }: Likeness): Offer[] {
  const offer = (verb: string, judgement: Judgement, some: Offer["members"]): Offer[] => {
    const critical = members.length - some.length;
    const label =
      all > members.length
        ? `${verb} the first ${some.length} of ${all}`
        : `${verb} all ${some.length}`;
    const detail = critical > 0 ? `Without ${count(critical, "critical flag")}` : undefined;
    return some.length > 0
      ? [{ label, description: asPlainText(description), detail, judgement, members: some }]
      : [];
  };
  if (edit) return offer("Correct", edit, members);
  return [
    ...offer("Reject", "reject", members),
    ...offer(
      "Keep",
      "keep",
      members.filter(({ critical }) => !critical),
    ),
  ];
}
