import { mentionsOf, type Claim, type Verdict } from "../documents/document";
import type { Lesson } from "../memory/lesson";
import type { Item, Reason, Stamp } from "./entry";

/** One item of a journal. */
export interface Said {
  readonly entry: Stamp;
  readonly item: Item;
  /** Sorts by time, then by the entry's id, then by the item's place in it. */
  readonly order: string;
}

/** The item that counts for a candidate. */
export interface Decision extends Said {
  readonly reason?: Reason;
  /** Unset if it teaches nothing. */
  readonly lesson?: Lesson;
}

/** What a candidate's items come to. They are those in force, the earliest first. */
export function settle(
  said: readonly Said[],
  reasonFor: (entry: Stamp) => Reason | undefined,
): Decision | undefined {
  // A sign-off never overrules a decision that its reviewer had not seen.
  const last = said.findLast(({ item }) => item.basis !== "implied") ?? said[0];
  if (!last) return undefined;
  const { entry, item } = last;
  const verdict = verdictOf(item);
  const lesson: Lesson | undefined = verdict && {
    observation: item,
    verdict,
    source: "reviewer",
    at: Date.parse(entry.at),
  };
  return { ...last, reason: reasonFor(entry), lesson };
}

/** Whether a decision settles its candidate. One that is unsure leaves its flags open. */
export function isSettled(decision: Decision | undefined): decision is Decision {
  return decision !== undefined && decision.item.decision !== "unsure";
}

/** Makes every time from the year 0 to 9999 a positive number of 16 digits. */
const EPOCH = 2e15;

export function orderOf({ at, id }: Stamp, index = 0): string {
  return `${EPOCH + Date.parse(at)} ${id} ${String(index).padStart(9, "0")}`;
}

export function byOrder(a: Pick<Said, "order">, b: Pick<Said, "order">): number {
  return a.order < b.order ? -1 : 1;
}

/** The memory is about the model's output, so what a reviewer added teaches it nothing. */
function verdictOf({ decision, added, claim, corrected }: Item): Verdict | undefined {
  if (added || decision === "unsure") return undefined;
  if (decision === "keep") return "pass";
  // Right words with a wrong assertion, concept or occurrence say less against those words.
  return corrected && wordingOf(corrected) === wordingOf(claim) ? "soft" : "fail";
}

function wordingOf(claim: Claim): string {
  const words = claim.kind === "question" ? claim.answer : claim.type;
  return JSON.stringify([
    words,
    mentionsOf(claim).map(({ text, type }) => [text.toLowerCase(), type]),
  ]);
}
