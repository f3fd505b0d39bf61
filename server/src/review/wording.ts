import { count, describeClaim } from "../documents/wording";
import { describeAnyPattern } from "../memory/listing";
import type { Entry } from "./entry";

export const DONE = { keep: "kept", reject: "rejected" } as const;
const RULED = { trust: "trusted", block: "blocked", forget: "forgot" };

/** What an entry did, as in `rejected fever (Symptom) in note-7`. */
export function describeEntry(entry: Entry): string {
  if (entry.action === "undo") return `undid ${entry.target}`;
  if (entry.action === "rule") return `${RULED[entry.ruling]} ${describeAnyPattern(entry.pattern)}`;
  const [first, second] = entry.items;
  if (!first) return "decided nothing";
  const what = second
    ? count(entry.items.length, "candidate")
    : `${describeClaim(first.claim)} in ${first.title}`;
  return `${DONE[first.decision]} ${what}`;
}
