import type { Claim, Verdict, VerdictSource } from "../documents/document";
import type { Surroundings } from "../documents/surroundings";

/** All that the memory may know of a candidate. */
export interface Observation {
  readonly claim: Claim;
  readonly surroundings: Surroundings;
  /** The codes of the evidence signals that fired on it. */
  readonly signals: readonly string[];
  /** For a question, how its answer is wrong if it is. */
  readonly errorClass?: string;
}

/** One verdict to learn from, out of a file or a reviewer's decision. */
export interface Lesson {
  readonly observation: Observation;
  readonly verdict: Verdict;
  readonly source: VerdictSource;
  /** Milliseconds since 1970. */
  readonly at: number;
}

/** The switches that change what is learned. */
export interface LearningRules {
  readonly crossKind: boolean;
  readonly sourceWeights: boolean;
}

const SOURCE_WEIGHTS = { verifier: 1, reviewer: 1, self: 0.7, rule: 0.5 };

export function weightOf({ source }: Lesson, rules: LearningRules): number {
  return rules.sourceWeights ? SOURCE_WEIGHTS[source] : 1;
}
