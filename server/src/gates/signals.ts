import type { EvidenceSignal, HistorySignal } from "./signal";
import { assertionMismatch } from "./signals/assertion-mismatch";
import { categoryFailMass } from "./signals/category-fail-mass";
import { categoryFailRate } from "./signals/category-fail-rate";
import { changedDetail } from "./signals/changed-detail";
import { conceptMismatch } from "./signals/concept-mismatch";
import { distantArguments } from "./signals/distant-arguments";
import { duplicate } from "./signals/duplicate";
import { knownBadPattern } from "./signals/known-bad-pattern";
import { learnedRisk } from "./signals/learned-risk";
import { notInText } from "./signals/not-in-text";
import { ontologyViolation } from "./signals/ontology-violation";
import { patientDifficulty } from "./signals/patient-difficulty";
import { rejectedArgument } from "./signals/rejected-argument";
import { rememberedCorrection } from "./signals/remembered-correction";
import { taintedArgument } from "./signals/tainted-argument";
import { uncoveredQuestion } from "./signals/uncovered-question";
import { unknownLabel } from "./signals/unknown-label";
import { unsupportedAnswer } from "./signals/unsupported-answer";
import { verifierUncertainty } from "./signals/verifier-uncertainty";
import { wrongOffsets } from "./signals/wrong-offsets";

export const EVIDENCE_SIGNALS: readonly EvidenceSignal[] = [
  changedDetail,
  assertionMismatch,
  notInText,
  unsupportedAnswer,
  wrongOffsets,
  distantArguments,
  duplicate,
  unknownLabel,
  ontologyViolation,
  conceptMismatch,
];

/** The five published question signals, in their published order. Only the last is on at first. */
const QUESTION_SIGNALS = [
  categoryFailMass,
  verifierUncertainty,
  categoryFailRate,
  patientDifficulty,
  uncoveredQuestion,
];

export const QUESTION_SIGNAL_CODES: readonly string[] = QUESTION_SIGNALS.map(({ code }) => code);

/** In the order in which they run. */
export const HISTORY_SIGNALS: readonly HistorySignal[] = [
  ...QUESTION_SIGNALS,
  taintedArgument,
  rejectedArgument,
  rememberedCorrection,
  knownBadPattern,
  learnedRisk,
];

export const SIGNALS = [...EVIDENCE_SIGNALS, ...HISTORY_SIGNALS];
