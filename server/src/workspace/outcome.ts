import { extentOf, isGuessed } from "../documents/place";
import { inCodePoints } from "../documents/subject";
import type { Finding, Tier } from "../gates/finding";
import type { Choice } from "../review/entry";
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
