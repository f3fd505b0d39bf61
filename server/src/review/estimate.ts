import { sum } from "../stats/descriptive";
import { wilson } from "../stats/proportion";
import { isSettled, type Decision } from "./decisions";

export interface Estimate {
  readonly spotChecks: number;
  readonly unreviewed: number;
  /** How many of the unreviewed candidates are wrong, with a 95% interval. */
  readonly errors: number;
  readonly low: number;
  readonly high: number;
}

const FEWEST_SPOT_CHECKS = 5;

/**
 * Flags are reviewed faster than the rest, so what is left is no longer like what was sampled.
 * Each of the two is estimated apart, and their bounds are added, which errs on the wide side.
 */
export function estimateErrors(
  decisions: Iterable<Decision>,
  left: { readonly flagged: number; readonly unflagged: number },
): Estimate | undefined {
  const sample = [...decisions].filter((it) => it.item.basis === "spot-check" && isSettled(it));
  if (sample.length < FEWEST_SPOT_CHECKS) return undefined;
  const wrongAmong = (some: readonly Decision[]): number =>
    some.filter(({ item }) => item.decision !== "keep").length;
  const strata = [left.flagged, left.unflagged].map((size, index) => {
    const own = sample.filter(({ item }) => (item.tier === "allow") === (index === 1));
    const { low, high } = wilson(wrongAmong(own), own.length);
    const judged = own.length > 0 ? own : sample;
    return {
      errors: (size * wrongAmong(judged)) / judged.length,
      low: size * low,
      high: size * high,
    };
  });
  const total = (key: "errors" | "low" | "high"): number =>
    Math.round(sum(strata.map((it) => it[key])));
  const unreviewed = left.flagged + left.unflagged;
  return {
    spotChecks: sample.length,
    unreviewed,
    errors: total("errors"),
    low: total("low"),
    high: total("high"),
  };
}
