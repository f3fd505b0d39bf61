import { PLURALS, type Claim, type Kind } from "../documents/document";
import { oneLine, quote } from "../documents/wording";
import type { LearningRules, Observation } from "./lesson";

/** Something that candidates can have in common: a kind, a grain and its values, joined by tabs. */
export type Pattern = string;

/** Raise this when the same verdicts would leave other counts. Databases then rebuild. */
export const PATTERNS_VERSION = 1;

/** Every pattern that a verdict on this candidate counts towards. */
export function patternsOf({ claim }: Observation, rules: LearningRules): Pattern[] {
  void rules;
  return [kindPattern(claim.kind), ...signaturesOf(claim)];
}

/** The pattern that all candidates of a kind share. */
export function kindPattern(kind: Kind): Pattern {
  return pattern(kind, "any");
}

/** The patterns that say what a candidate is, the most exact first. */
export function signaturesOf(claim: Claim): Pattern[] {
  switch (claim.kind) {
    case "entity":
      return [pattern("entity", "exact", claim.text, claim.type)];
    case "relation":
      return [
        pattern("relation", "exact", claim.head.text, claim.type, claim.tail.text),
        pattern("relation", "types", claim.head.type, claim.type, claim.tail.type),
      ];
    case "question":
      return [pattern("question", "exact", claim.category, claim.answer)];
  }
}

export function partsOf(name: Pattern): { kind: Kind; grain: string; values: string[] } {
  const [kind, grain = "", ...values] = name.split("\t");
  return { kind: kind as Kind, grain, values };
}

/** The candidates that a pattern stands for, as a plural: `entities “rash” typed diagnosis`. */
export function describePattern(name: Pattern): string {
  const { kind, grain, values } = partsOf(name);
  const [first = "", second = "", third = ""] = values;
  if (grain === "any") return PLURALS[kind];
  if (kind === "entity") return `entities ${quote(first)}${second && ` typed ${second}`}`;
  if (kind === "question") return `${first} answers ${quote(second)}`.trim();
  return `relations ${quote(`${first} —${second}→ ${third}`, 120)}`;
}

function pattern(kind: Kind, grain: string, ...values: string[]): Pattern {
  return [kind, grain, ...values.map((value) => oneLine(value).normalize().toLowerCase())].join(
    "\t",
  );
}
