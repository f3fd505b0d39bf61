import type { Item } from "../review/entry";
import type { SpotChecks } from "./report";
import { Scorecard } from "./scorecard";

/** Scores what the gates said when each spot check was decided. Only those were drawn by lot. */
export function measureSpotChecks(decided: readonly Item[]): SpotChecks | null {
  const sample = decided.filter((it) => it.basis === "spot-check" && it.decision !== "unsure");
  if (sample.length === 0) return null;
  const scorecard = new Scorecard();
  for (const { claim, decision, tier, findings } of sample) {
    // The journal does not say which findings were only hints.
    const fired = findings.map((code) => ({ code, tier: "downgrade" as const }));
    scorecard.count(claim, decision !== "keep", { tier, findings: fired });
  }
  const codes = [...new Set(sample.flatMap(({ findings }) => findings))].sort();
  return { gate: scorecard.gate(), signals: scorecard.signals(codes) };
}
