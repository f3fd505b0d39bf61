import type { Identity } from "../documents/identity";
import { voteBy, type Decision } from "./decision";
import type { Decisions, DocumentIdentity } from "./decisions";
import type { Stamp } from "./entry";
import { dutyOf, type Duty, type Member, type Sight } from "./team";

/** One document's decisions, as one reviewer is shown them. */
export interface Perspective {
  readonly duty: Duty;
  readonly signOff?: Stamp;
  /** In the order in which their candidates were first decided. */
  readonly made: readonly Decision[];
  of(identity: Identity): Decision | undefined;
}

/**
 * In a document that two people review, each meets a candidate as undecided until they have
 * decided it themselves. What the other added appears once they have signed the document off.
 */
export function perspectiveOn(
  document: DocumentIdentity,
  decisions: Decisions,
  viewer: Member & { readonly sight: Sight },
): Perspective {
  const { reviewer, sight } = viewer;
  const duty = sight === "all" ? "sole" : dutyOf(viewer, document.document);
  const signOff = decisions
    .signOffsOf(document)
    .findLast((it) => duty !== "double" || it.reviewer === reviewer);
  const shown = (decision: Decision | undefined): Decision | undefined => {
    if (!decision || sight === "all") return decision;
    const isHeldBack =
      duty === "double" && awaits(decision, reviewer) && !(decision.item.added && signOff);
    return isHeldBack ? undefined : withOwnCorrection(decision, reviewer);
  };
  return {
    duty,
    signOff,
    made: decisions.in(document).flatMap((it) => shown(it) ?? []),
    of: (identity) => shown(decisions.of(identity)),
  };
}

/** Whether others have decided a candidate, and this reviewer's opinion could still count. */
export function awaits(decision: Decision, reviewer: string): boolean {
  return !decision.item.adjudicates && !voteBy(decision, reviewer);
}

/** A correction takes several steps, and must not vanish after the first for being disputed. */
function withOwnCorrection(decision: Decision, reviewer: string): Decision {
  const corrected = decision.isDisputed && voteBy(decision, reviewer)?.item.corrected;
  return corrected ? { ...decision, item: { ...decision.item, corrected } } : decision;
}
