import { extentOf, isGuessed } from "../documents/place";
import { inCodePoints } from "../documents/subject";
import type { JsonObject } from "../formats/json/parse";
import { nativeFields } from "../formats/native/write";
import type { Finding, Tier } from "../gates/finding";
import type { Basis, Choice, Reason } from "../review/entry";
import type { Checked } from "./check";

// Scripts depend on the fields below. Add to them, and never rename or remove one.

export interface Outcome {
  readonly tier: Tier;
  readonly risk: number;
  readonly decision: Choice | null;
  readonly findings: readonly Pick<Finding, "code" | "tier" | "message" | "critical">[];
}

export function outcomeOf({ tier, risk, decision, findings }: Checked): Outcome {
  return {
    tier,
    risk: Number(risk.toFixed(9)),
    decision: decision?.item.decision ?? null,
    findings: findings.map((it) => ({
      code: it.code,
      tier: it.tier,
      message: it.message,
      ...(it.critical && { critical: true }),
    })),
  };
}

/** What reviewers have said of a candidate besides their choice. Only what is there is set. */
export function reviewOf({ decision, note }: Checked): Review {
  const { corrected, basis, added } = decision?.item ?? {};
  const review = {
    reviewer: decision?.entry.reviewer,
    reason: decision?.reason,
    basis,
    added,
    note: note?.text,
    corrected: corrected && nativeFields(corrected),
  };
  return Object.fromEntries(Object.entries(review).filter(([, value]) => value !== undefined));
}

export interface Review {
  readonly reviewer?: string;
  readonly reason?: Reason;
  readonly basis?: Basis;
  readonly added?: boolean;
  readonly note?: string;
  readonly corrected?: JsonObject;
}

/** Where a candidate was found, in code points of its narrative. */
export function offsetsOf({ subject }: Checked): {
  start: number | null;
  end: number | null;
  guessed: boolean;
} {
  const extent = extentOf(subject.places);
  if (!extent) return { start: null, end: null, guessed: false };
  return { ...inCodePoints(subject.scene, extent), guessed: isGuessed(subject.places) };
}
