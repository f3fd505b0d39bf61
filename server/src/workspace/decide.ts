import { UserError } from "../problem";
import type { Action, Choice, Entry, Item } from "../review/entry";
import { appendEntry, nextEntryId } from "../store/journal";
import type { Checked, CheckedDocument } from "./check";
import { loadDecisions } from "./knowledge";
import { storedPath, type Project } from "./project";

export interface Target {
  readonly document: CheckedDocument;
  readonly candidate: Checked;
}

/** Records one decision on some candidates. It is on the disk when this returns. */
export function decide(project: Project, targets: readonly Target[], decision: Choice): Entry {
  const items = targets.map(({ document: { record }, candidate }): Item => {
    const { subject, observation, tier, findings } = candidate;
    return {
      decision,
      file: storedPath(project.store, record.file),
      title: record.document.title,
      candidate: subject.candidate.id,
      document: subject.document,
      narrative: subject.narrative,
      rank: subject.rank,
      ...observation,
      tier,
      findings: findings.map(({ code }) => code),
    };
  });
  // A decision must replace the one that its reviewer saw, even if that one's clock ran ahead.
  const replaced = targets.map(({ candidate }) => candidate.decision?.lesson.at ?? -Infinity);
  const at = replaced.reduce((a, b) => Math.max(a, b), project.now());
  return record(project, { action: "decide", items }, at);
}

/** Takes back the entry with this id, or else the reviewer's last one, and returns it. */
export function undo(project: Project, id?: string): Entry {
  const decisions = loadDecisions(project);
  const { reviewer } = project;
  const entry = id ? decisions.standing.find((it) => it.id === id) : decisions.lastBy(reviewer);
  if (!entry) {
    throw new UserError(
      id ? `No decision with the id ${id} is in force.` : `${reviewer} has no decision to undo.`,
    );
  }
  record(project, { action: "undo", target: entry.id });
  return entry;
}

/** Adds a line to the reviewer's journal. */
export function record(project: Project, action: Action, at = project.now()): Entry {
  const id = nextEntryId(loadDecisions(project).entries);
  const entry = { id, at: new Date(at).toISOString(), reviewer: project.reviewer, ...action };
  appendEntry(project.store, entry);
  return entry;
}
