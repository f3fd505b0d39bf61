import type { EvidenceSignal, HistorySignal } from "./signal";
import { knownBadPattern } from "./signals/known-bad-pattern";
import { learnedRisk } from "./signals/learned-risk";
import { notInText } from "./signals/not-in-text";
import { ontologyViolation } from "./signals/ontology-violation";
import { taintedArgument } from "./signals/tainted-argument";
import { uncoveredQuestion } from "./signals/uncovered-question";
import { wrongOffsets } from "./signals/wrong-offsets";

export const EVIDENCE_SIGNALS: readonly EvidenceSignal[] = [
  notInText,
  wrongOffsets,
  ontologyViolation,
];

/** In the order in which they run. */
export const HISTORY_SIGNALS: readonly HistorySignal[] = [
  uncoveredQuestion,
  taintedArgument,
  knownBadPattern,
  learnedRisk,
];

export const SIGNALS = [...EVIDENCE_SIGNALS, ...HISTORY_SIGNALS];
