import { scan, type ScanOptions } from "../corpus/scan";
import type { Document } from "../documents/document";
import { contentHash } from "../documents/identity";
import type { SourceRecord } from "../formats/record";
import { examine, lessonsOf } from "../gates/examine";
import { gate, type Gated } from "../gates/gate";
import type { Decision } from "../review/decisions";
import type { Knowledge } from "./knowledge";

import { storedPath, type Project } from "./project";
import { hasVerdicts } from "./survey";

export interface CheckedDocument {
  readonly record: SourceRecord;
  readonly candidates: readonly Checked[];
}

export interface Checked extends Gated {
  readonly decision?: Decision;
  /** A decision that was made on another version of the narrative, and is not applied. */
  readonly stale?: Decision;
}

/** Whether a candidate is flagged and waits for a reviewer. */
export function isOpen({ tier, decision }: Checked): boolean {
  return tier !== "allow" && !decision;
}

/** Streams the checked documents of some files, in input order. */
export async function* checkFiles(
  project: Project,
  knowledge: Knowledge,
  files: readonly string[],
  options: Omit<ScanOptions, "narratives">,
): AsyncGenerator<CheckedDocument> {
  for await (const record of scan(files, { ...options, narratives: project.narratives })) {
    yield checkRecord(project, knowledge, record);
  }
}

/**
 * Runs the gates on one document. If it was learned, its own counts are taken out, or it would see
 * its own answers. For a document with unsaved edits, those are the counts of its `saved` version.
 * Under another `policy`, such as one with unsaved ontology edits, they are still the project's.
 */
export function checkRecord(
  project: Project,
  { learned, memory, decisions }: Knowledge,
  record: SourceRecord,
  saved: Document = record.document,
  policy = project.policy,
): CheckedDocument {
  const { document } = record;
  const examined = examine(document, policy);
  const wasLearned = hasVerdicts(saved) && learned.documents.has(contentHash(saved));
  const isAsLearned = saved === document && policy === project.policy;
  const own = wasLearned
    ? lessonsOf(isAsLearned ? examined : examine(saved, project.policy), 0)
    : [];
  const gated = gate(examined, {
    policy,
    memory: memory.without(own),
    now: project.now(),
    decided: (subject) => decisions.of(subject)?.lesson,
  });
  const file = storedPath(project.store, record.file);
  const candidates = gated.map((it) => ({
    ...it,
    decision: decisions.of(it.subject),
    stale: decisions.stale(file, document.title, it.subject),
  }));
  return { record, candidates };
}
