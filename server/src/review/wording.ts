import { count, describeClaim, oneLine } from "../documents/wording";
import { describeAnyPattern } from "../memory/listing";
import type { Decision } from "./decisions";
import type { Entry } from "./entry";

export const DONE = { keep: "kept", reject: "rejected" } as const;
const RULED = { trust: "trusted", block: "blocked", forget: "forgot" };

/** Who did what, as in `kim rejected fever (Symptom) in note-7`. */
export function describeEntry(entry: Entry): string {
  const by = (deed: string): string => oneLine(`${entry.reviewer} ${deed}`);
  switch (entry.action) {
    case "undo":
      return by(`undid ${entry.target}`);
    case "rule":
      return by(`${RULED[entry.ruling]} ${describeAnyPattern(entry.pattern)}`);
    case "decide": {
      const [item, another] = entry.items;
      if (item && !another) return describeDecision({ entry, item });
      return by(`decided ${count(entry.items.length, "candidate")}`);
    }
  }
}

export function describeDecision({ entry, item }: Omit<Decision, "lesson">): string {
  const deed = `${DONE[item.decision]} ${describeClaim(item.claim)}`;
  return oneLine(`${entry.reviewer} ${deed} in ${item.title}`);
}
