import { count, describeClaim, oneLine } from "../documents/wording";
import { describeAnyPattern } from "../memory/listing";
import type { Decision } from "./decisions";
import type { Entry } from "./entry";

export const DONE = {
  keep: "kept",
  reject: "rejected",
  correct: "corrected",
  unsure: "was unsure of",
} as const;
const RULED = { trust: "trusted", block: "blocked", forget: "forgot" };

/** Who did what, as in `kim rejected fever (Symptom) in note-7`. */
export function describeEntry(entry: Entry): string {
  const by = (deed: string): string => oneLine(`${entry.reviewer} ${deed}`);
  switch (entry.action) {
    case "undo":
      return by(`undid ${entry.target}`);
    case "reason":
      return by(`gave the reason: ${entry.reason}`);
    case "note":
      return by(`left a note on ${describeClaim(entry.claim)} in ${entry.title}`);
    case "sign-off":
      return by(
        `signed off ${entry.title}, which keeps ${count(entry.items.length, "more candidate")}`,
      );
    case "rule":
      return by(`${RULED[entry.ruling]} ${describeAnyPattern(entry.pattern)}`);
    case "decide": {
      const [item, another] = entry.items;
      if (item && !another) return describeDecision({ entry, item });
      return by(`${DONE[item?.decision ?? "keep"]} ${count(entry.items.length, "candidate")}`);
    }
  }
}

export function describeDecision({ entry, item }: Pick<Decision, "entry" | "item">): string {
  const done = item.added && item.decision === "keep" ? "added" : DONE[item.decision];
  const result = item.corrected ? ` to ${describeClaim(item.corrected)}` : "";
  const deed = `${done} ${describeClaim(item.claim)}${result}`;
  return oneLine(`${entry.reviewer} ${deed} in ${item.title}`);
}

/** Who did what to a candidate, and when: "ana rejected this on 2026-03-02 (boundary)". */
export function describeDeed({ entry, item, reason }: Decision): string {
  const done = item.added && item.decision === "keep" ? "added" : DONE[item.decision];
  const how = [reason, item.basis].filter(Boolean).join(", ");
  return `${entry.reviewer} ${done} this on ${entry.at.slice(0, 10)}${how && ` (${how})`}`;
}
