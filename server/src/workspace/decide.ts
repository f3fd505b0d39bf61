import type { Claim } from "../documents/document";
import { narrativeHash, type Identity } from "../documents/identity";
import { extentOf } from "../documents/place";
import { setScene, type Subject } from "../documents/subject";
import { surroundingsOf } from "../documents/surroundings";
import { describeClaim } from "../documents/wording";
import { UserError } from "../problem";
import type { Decisions } from "../review/decisions";
import { applyEdit, isAsGiven, type Edit } from "../review/edit";
import type { Action, Basis, Choice, Entry, Item, Reason, Seat } from "../review/entry";
import { appendEntry, nextEntryId, readJournals } from "../store/journal";
import { isCritical, type Checked, type CheckedDocument } from "./check";
import { loadDecisions } from "./knowledge";
import { storedPath, type Project } from "./project";

export interface Target {
  readonly document: CheckedDocument;
  readonly candidate: Checked;
}

/** What a reviewer makes of a candidate: a plain choice, or an edit that corrects it. */
export type Judgement = Exclude<Choice, "correct"> | Edit;

/** Records one decision, on one candidate or in bulk. It is on the disk when this returns. */
export function decide(
  project: Project,
  judged: readonly (Target & { readonly judgement: Judgement })[],
  basis?: Basis,
): Entry {
  // A wrong dose must be looked at, and not swept along with others.
  const allowed = judged.filter(
    (it) => !(basis === "bulk" && it.judgement === "keep" && isCritical(it.candidate)),
  );
  if (allowed.length === 0)
    throw new UserError("Nothing was decided: a critical flag cannot be kept in bulk.");
  const items = allowed.map((it) => itemOf(project, it, it.judgement, basis));
  // A decision must replace the one that its reviewer saw, even if that one's clock ran ahead.
  const replaced = allowed.flatMap(({ candidate: { decision } }) =>
    decision ? Date.parse(decision.entry.at) : [],
  );
  const at = replaced.reduce((a, b) => Math.max(a, b), project.now());
  return record(project, { action: "decide", items }, at);
}

/** Adds an entity or a relation that the model missed. */
export function add(project: Project, document: CheckedDocument, claim: Claim): Entry {
  const [subject] = setScene({
    ...document.record.document,
    candidates: [{ id: "new", claim }],
  }).subjects;
  const isSame = (other: Subject): boolean =>
    describeClaim(other.claim) === describeClaim(claim) &&
    (claim.kind === "relation" ||
      extentOf(other.places)?.start === extentOf(subject?.places ?? [])?.start);
  const twin = document.candidates.find(
    (it) => isSame(it.current) && it.decision?.item.decision !== "reject",
  );
  if (!subject || twin) throw new UserError(`${describeClaim(claim)} is there already.`);
  const observation = { claim, surroundings: surroundingsOf(subject), signals: [] };
  const candidate: Checked = {
    subject,
    current: subject,
    observation,
    findings: [],
    tier: "allow",
    risk: 0,
  };
  const item = { ...itemOf(project, { document, candidate }, "keep"), added: true };
  return record(project, { action: "decide", items: [item] });
}

/** The undecided candidates that signing a document off would keep, and those it would leave open. */
export function impliedBy({ candidates }: CheckedDocument): { kept: Checked[]; left: Checked[] } {
  const needsALook = (it: Checked): boolean =>
    isCritical(it) || it.findings.some(({ code }) => code === "rejected-argument");
  const undecided = candidates.filter(({ decision }) => !decision);
  return { kept: undecided.filter((it) => !needsALook(it)), left: undecided.filter(needsALook) };
}

/** Records that a document has been read for omissions. */
export function signOff(project: Project, document: CheckedDocument): Entry {
  const { id, text } = document.record.document;
  const items = impliedBy(document).kept.map((candidate) =>
    itemOf(project, { document, candidate }, "keep", "implied"),
  );
  const seat = seatOf(project, document);
  return record(project, {
    action: "sign-off",
    ...seat,
    document: id,
    narrative: narrativeHash(text),
    items,
  });
}

export function leaveNote(project: Project, { document, candidate }: Target, text: string): Entry {
  return record(project, {
    action: "note",
    ...seatOf(project, document),
    ...identityOf(candidate),
    text: text.trim(),
  });
}

/** Gives the reason for the reviewer's last decision. */
export function giveReason(project: Project, reason: Reason, known?: Decisions): Entry {
  const last = loadDecisions(project, known).lastBy(project.reviewer);
  if (last?.action !== "decide") throw new UserError("Decide first, and then give the reason.");
  return record(project, { action: "reason", target: last.id, reason });
}

/** Takes back the entry with this id, or else the reviewer's last one, and returns it. */
export function undo(project: Project, id?: string, known?: Decisions): Entry {
  const decisions = loadDecisions(project, known);
  const { reviewer } = project;
  const entry = id ? decisions.standing(id) : decisions.lastBy(reviewer);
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
  const id = nextEntryId(readJournals(project.store, project.warn));
  const entry = { id, at: new Date(at).toISOString(), reviewer: project.reviewer, ...action };
  appendEntry(project.store, entry);
  return entry;
}

function itemOf(
  project: Project,
  { document, candidate }: Target,
  judgement: Judgement,
  basis?: Basis,
): Item {
  const { subject, observation, tier, findings, decision } = candidate;
  const earlier = decision?.item;
  return {
    ...(typeof judgement === "string" ? { decision: judgement } : corrected(candidate, judgement)),
    // A spot check that is decided again is still one of the random sample.
    basis: basis ?? (earlier?.basis === "spot-check" ? earlier.basis : undefined),
    added: earlier?.added,
    ...seatOf(project, document),
    candidate: subject.candidate.id,
    ...identityOf(candidate),
    ...observation,
    tier,
    findings: findings.map(({ code }) => code),
  };
}

/** Edits add up. One that leads back to what the model said is a keep. */
function corrected(
  { subject, current, decision }: Checked,
  edit: Edit,
): Pick<Item, "decision" | "corrected"> {
  const claim = applyEdit(decision?.item.corrected ?? subject.claim, edit, current);
  const isBack = !decision?.item.added && isAsGiven(claim, subject);
  return isBack ? { decision: "keep" } : { decision: "correct", corrected: claim };
}

function identityOf({ subject: { document, narrative, claim, rank } }: Checked): Identity {
  return { document, narrative, claim, rank };
}

function seatOf({ store }: Project, { record: { file, document } }: CheckedDocument): Seat {
  return { file: storedPath(store, file), title: document.title };
}
