import type { Claim, Kind, Mention } from "../documents/document";
import { cluesOf, entitiesUsedBy, type Clue } from "./clues";
import { evidenceName, evidenceNamed, type Evidence } from "./grains/evidence";
import type { LearningRules, Observation } from "./lesson";
import { patternOf, plain, type Pattern } from "./pattern-name";

export { describePattern } from "./describe-pattern";
export { partsOf, type Pattern } from "./pattern-name";

/** Raise this when the same verdicts would leave other counts. Databases then rebuild. */
export const PATTERNS_VERSION = 2;

/**
 * Every pattern that a verdict on this candidate counts towards. When a flag has named the fault,
 * the verdict counts only towards what it blames. Reviewers see mostly such candidates, and a wrong
 * dose says nothing against other medications.
 */
export function patternsOf(observation: Observation, rules: LearningRules): Pattern[] {
  const { claim, signals } = observation;
  const evidence = evidenceOf(claim, signals);
  const flags = evidence.filter(({ blames }) => blames);
  if (flags.length > 0) {
    const blamed = Math.min(...flags.map(({ blames = "types" }) => SIGNATURES_BLAMED[blames]));
    const signatures = signaturesOf(claim).slice(0, blamed);
    return [kindPattern(claim.kind), ...signatures, ...flags.map(({ pattern }) => pattern)];
  }
  const uses = rules.crossKind ? entitiesUsedBy(observation) : [];
  return [
    ...new Set([
      kindPattern(claim.kind),
      unflaggedPattern(claim.kind),
      ...signaturesOf(claim),
      ...evidence.map(({ pattern }) => pattern),
      ...uses.map((entity) => usePattern(claim.kind, entity)),
      ...cluesOf(observation).flatMap(patternsIn),
    ]),
  ];
}

const SIGNATURES_BLAMED = { copy: 0, claim: 1, types: 2 };

function patternsIn({ patterns, typed }: Clue): readonly Pattern[] {
  return typed ? [...patterns, typed.pattern, typed.among] : patterns;
}

/** The pattern that all candidates of a kind share. */
export function kindPattern(kind: Kind): Pattern {
  return patternOf(kind, "any");
}

/** The candidates of a kind that no evidence signal flagged: those whose clues are counted. */
export function unflaggedPattern(kind: Kind): Pattern {
  return patternOf(kind, "unflagged");
}

/** The patterns that say what a candidate is, the most exact first. */
export function signaturesOf(claim: Claim): [Pattern, ...Pattern[]] {
  const signature = (grain: string, ...values: string[]): Pattern =>
    patternOf(claim.kind, grain, ...values.map(plain));
  switch (claim.kind) {
    case "entity":
      return [signature("exact", claim.text, claim.type)];
    case "relation":
      return [
        signature("exact", claim.head.text, claim.type, claim.tail.text),
        signature("types", claim.head.type, claim.type, claim.tail.type),
      ];
    case "question":
      return [signature("exact", claim.category, claim.answer)];
  }
}

/** The relations, or the answers, that use an entity. */
export function usePattern(kind: Kind, { text }: Mention): Pattern {
  return patternOf(kind, "uses", plain(text));
}

/** What these signals mean on a claim, each with the pattern under which it is counted. */
export function evidenceOf(
  claim: Claim,
  codes: readonly string[],
): (Evidence & { readonly pattern: Pattern })[] {
  return [...new Set(codes)].map((code) => {
    const name = evidenceName(code, claim);
    return { ...evidenceNamed(name), pattern: patternOf(claim.kind, "signal", name) };
  });
}
