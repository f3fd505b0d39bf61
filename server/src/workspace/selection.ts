import type { Argument, Candidate } from "../documents/document";
import { isGuessed } from "../documents/place";
import { nativeFields, type Written } from "../formats/native/write";
import type { Checked, CheckedDocument } from "./check";
import { outcomeOf, reviewOf } from "./outcome";

/** `all` candidates as the model gave them, or the reviewed result of some documents. */
export type Scope = "all" | "signed-off" | "reviewed";

/** What an export left out. Only `unsigned` counts documents. */
export type LeftOut = Record<"unsigned" | "rejected" | "unsure" | "disputed" | "undecided", number>;

/** What to write for each of a document's candidates, or nothing if the document is left out. */
export function select(
  document: CheckedDocument,
  scope: Scope,
  leftOut: LeftOut,
): (Written | undefined)[] | undefined {
  const { candidates, signOff, record } = document;
  if (scope === "all") {
    return candidates.map((it, index) => ({
      fields: { ...outcomeOf(it), ...reviewOf(it) },
      candidate:
        index < record.document.candidates.length
          ? undefined
          : { id: it.subject.candidate.id, claim: it.subject.claim },
    }));
  }
  if (scope === "signed-off" && !signOff) {
    leftOut.unsigned++;
    return undefined;
  }
  const { subjects } = document.reviewed();
  const reasons = candidates.map((it) => whyLeftOut(it, scope));
  const gone = new Set(subjects.filter((_, index) => reasons[index]).map((it) => it.candidate.id));
  return candidates.map((checked, index) => {
    const [reason, reviewed] = [reasons[index], subjects[index]];
    if (reason) leftOut[reason]++;
    if (reason || !reviewed) return undefined;
    const { corrected, ...review } = reviewOf(checked);
    const fields = {
      decision: checked.decision?.item.decision ?? null,
      ...review,
      ...(corrected && { original: nativeFields(checked.subject.claim) }),
      ...(checked.current.claim.kind === "entity" &&
        isGuessed(checked.current.places) && { guessed: true }),
    };
    return { fields, candidate: withoutLinksTo(gone, reviewed.candidate) };
  });
}

function whyLeftOut({ decision, findings }: Checked, scope: Scope): keyof LeftOut | undefined {
  const { decision: choice, basis } = decision?.item ?? {};
  if (decision?.isDisputed) return "disputed";
  if (choice === "reject") return "rejected";
  if (choice === "unsure") return "unsure";
  // What rests on a rejected entity goes out only if a reviewer looked at it and said so.
  const isUnfounded = findings.some(({ code }) => code === "rejected-argument");
  if (isUnfounded && (!choice || basis === "implied")) return "undecided";
  return !choice && scope === "signed-off" ? "undecided" : undefined;
}

function withoutLinksTo(gone: ReadonlySet<string>, { id, claim }: Candidate): Candidate {
  if (claim.kind !== "relation") return { id, claim };
  const unlinked = (it: Argument): Argument =>
    gone.has(it.entity ?? "") ? { ...it, entity: undefined } : it;
  return { id, claim: { ...claim, head: unlinked(claim.head), tail: unlinked(claim.tail) } };
}
