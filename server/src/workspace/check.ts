import { scan, type ScanOptions } from "../corpus/scan";
import type { Document } from "../documents/document";
import { contentHash, keyOf, narrativeHash } from "../documents/identity";
import { setScene, type Scene, type Subject } from "../documents/subject";
import { describeClaim } from "../documents/wording";
import type { SourceRecord } from "../formats/record";
import { examine, lessonsOf } from "../gates/examine";
import type { Policy } from "../gates/policy";
import { gate, type Gated } from "../gates/gate";
import { entryToUndo } from "../review/decision";
import { isSettled, type Decision, type Note } from "../review/decisions";
import type { Stamp } from "../review/entry";
import { perspectiveOn } from "../review/perspective";
import { reviewedScene } from "../review/reviewed";
import type { Duty } from "../review/team";
import type { Knowledge } from "./knowledge";
import { readingOf, storedPath, type Project } from "./project";
import { hasVerdicts } from "./survey";

export interface CheckedDocument {
  readonly record: SourceRecord;
  /** The file's candidates in their order, then those that reviewers added. */
  readonly candidates: readonly Checked[];
  /** The document with its corrections applied. Its subjects are in the order of `candidates`. */
  readonly reviewed: () => Scene;
  readonly signOff?: Stamp;
  readonly duty: Duty;
}

export interface Checked extends Gated {
  /** The candidate as it stands: `subject`, unless it or one of its entities has been corrected. */
  readonly current: Subject;
  readonly decision?: Decision;
  /** The id of the entry that this reviewer would take back. */
  readonly undoable?: string;
  /** A decision that was made on another version of the narrative, and is not applied. */
  readonly stale?: Decision;
  readonly note?: Note;
}

/** Whether a candidate is flagged and waits for a reviewer to settle it. */
export function isOpen({ tier, decision }: Checked): boolean {
  return tier !== "allow" && !isSettled(decision);
}

export function isCritical({ findings }: Checked): boolean {
  return findings.some(({ critical }) => critical);
}

/** Streams the checked documents of some files, in input order. */
export async function* checkFiles(
  project: Project,
  knowledge: Knowledge,
  files: readonly string[],
  options: Omit<ScanOptions, "narratives">,
): AsyncGenerator<CheckedDocument> {
  for await (const record of scan(files, { ...options, ...readingOf(project) })) {
    yield checkRecord(project, knowledge, record);
  }
}

export interface Checking {
  readonly saved?: Document;
  readonly policy?: Policy;
  readonly examiner?: typeof examine;
}

/**
 * Runs the gates on one document. If it was learned, its own counts are taken out, or it would see
 * its own answers. For a document with unsaved edits, those are the counts of its `saved` version.
 * Under another `policy`, such as one with unsaved ontology edits, they are still the project's.
 */
export function checkRecord(
  project: Project,
  { learned, memory, decisions, habits }: Knowledge,
  record: SourceRecord,
  { saved = record.document, policy = project.policy, examiner = examine }: Checking = {},
): CheckedDocument {
  const document = project.sight === "blind" ? withoutVerdicts(record.document) : record.document;
  const examined = examiner(document, policy);
  const wasLearned =
    learned.documents.size > 0 && hasVerdicts(saved) && learned.documents.has(contentHash(saved));
  const isAsLearned = saved === document && policy === project.policy;
  const own = wasLearned
    ? lessonsOf(isAsLearned ? examined : examiner(saved, project.policy), 0)
    : [];
  const identity = examined[0]?.subject ?? {
    document: document.id,
    narrative: narrativeHash(document.text),
  };
  const shown = perspectiveOn(identity, decisions, project);
  const gated = gate(examined, {
    policy,
    memory: memory.without(own),
    now: project.now(),
    decided: (subject) => decisions.of(subject)?.lesson,
    isRejected: (subject) => shown.of(subject)?.item.decision === "reject",
    offers: ({ subject, observation }) =>
      habits.offersFor(observation, decisions.of(subject)?.item),
  });

  const { made, signOff, duty } = shown;
  const added = additionsAmong(made, gated);
  let reviewedOnce: Scene | undefined;
  const reviewed = (): Scene =>
    (reviewedOnce ??= reviewedScene(
      gated[0]?.subject.scene ?? setScene(document),
      (subject) => shown.of(subject)?.item.corrected,
      added.map(({ item }, index) => ({
        id: `a${index + 1}`,
        claim: item.corrected ?? item.claim,
      })),
    ));
  const edited = made.some(({ item }) => item.added ?? item.corrected) ? reviewed().subjects : [];
  const file = storedPath(project.store, record.file);
  const all = [
    ...gated,
    ...added.flatMap((it, index) => asGated(it, edited[gated.length + index])),
  ];
  const candidates = all.map((it, index) => {
    const decision = shown.of(it.subject);
    const after = edited[index] ?? it.subject;
    const isChanged =
      after !== it.subject &&
      (decision?.item.corrected ?? describeClaim(after.claim) !== describeClaim(it.subject.claim));
    const stale = decisions.stale(file, document.title, it.subject);
    const { subject, observation, findings, tier, risk } = it;
    return {
      subject,
      observation,
      findings,
      tier,
      risk,
      current: isChanged ? after : it.subject,
      decision,
      undoable: decision && entryToUndo(decision, project.reviewer),
      stale,
      note: decisions.noteOn(it.subject),
    };
  });
  return { record, candidates, reviewed, signOff, duty };
}

function withoutVerdicts(document: Document): Document {
  if (!hasVerdicts(document)) return document;
  const hidden = { verdict: undefined, source: undefined, errorClass: undefined };
  return { ...document, candidates: document.candidates.map((it) => ({ ...it, ...hidden })) };
}

/** What reviewers added, unless a later run of the model has found the very same. */
function additionsAmong(made: readonly Decision[], gated: readonly Gated[]): Decision[] {
  const added = made.filter(({ item }) => item.added);
  const inFile = new Set(added.length > 0 ? gated.map(({ subject }) => keyOf(subject)) : []);
  return added.filter(({ item }) => !inFile.has(keyOf(item)));
}

/** No gate runs on what a reviewer added. It keeps the identity under which it was added. */
function asGated({ item }: Decision, placed: Subject | undefined): Gated[] {
  if (!placed) return [];
  const subject = { ...placed, claim: item.claim, rank: item.rank };
  const { claim, surroundings } = item;
  return [
    {
      subject,
      observation: { claim, surroundings, signals: [] },
      findings: [],
      tier: "allow",
      risk: 0,
    },
  ];
}
