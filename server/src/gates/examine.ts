import type { Document } from "../documents/document";
import { perScene, setScene, type Subject } from "../documents/subject";
import { surroundingsOf } from "../documents/surroundings";
import { classifyError, termsOf } from "../memory/error-class";
import type { Lesson, Observation } from "../memory/lesson";
import type { Finding } from "./finding";
import { levelOf, switchTier, type Policy } from "./policy";
import type { Signal } from "./signal";
import { EVIDENCE_SIGNALS } from "./signals";

/** A candidate with all that can be said of it from its document alone. */
export interface Examined {
  readonly subject: Subject;
  readonly findings: readonly Finding[];
  readonly observation: Observation;
}

export function examine(document: Document, policy: Policy): Examined[] {
  return setScene(document).subjects.map((subject) => {
    const { claim } = subject;
    const findings = EVIDENCE_SIGNALS.flatMap((it) => runSignal(it, subject, policy, policy) ?? []);
    const errorClass = errorClassOf(subject);
    const signals = findings.map(({ code }) => code);
    const observation = { claim, surroundings: surroundingsOf(subject), signals, errorClass };
    return { subject, findings, observation };
  });
}

function errorClassOf({ claim, candidate, scene }: Subject): string | undefined {
  if (claim.kind !== "question") return undefined;
  const context = claim.context === undefined ? termsOfNarrative(scene) : termsOf(claim.context);
  return candidate.errorClass ?? classifyError(termsOf(claim.answer), context);
}

const termsOfNarrative = perScene(({ narrative }) => termsOf(narrative.text));

/** What a document's own verdicts teach. */
export function lessonsOf(examined: readonly Examined[], at: number): Lesson[] {
  return examined.flatMap(({ subject, observation }) => {
    const { verdict, source = "verifier" } = subject.candidate;
    return verdict ? [{ observation, verdict, source, at }] : [];
  });
}

/** Runs a signal if the policy wants it, and gives its finding the tier that the policy sets. */
export function runSignal<Input, Seen extends Pick<Subject, "claim">>(
  signal: Signal<Input, Seen>,
  subject: Seen,
  policy: Policy,
  input: Input,
): Finding | undefined {
  const { code } = signal;
  const level = levelOf(policy, code, subject.claim);
  if (level === "off") return undefined;
  const report = signal.check(subject, input);
  if (!report) return undefined;
  return { code, ...report, tier: switchTier(policy, code, level === "on" ? report.tier : level) };
}
