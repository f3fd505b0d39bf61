import type { Interval } from "./resampling";

/** Wilson's interval for a share, 95% by default. Without observations it is all of 0 to 1. */
export function wilson(hits: number, total: number, z = 1.96): Interval {
  if (total === 0) return { low: 0, high: 1 };
  const spread = z * Math.sqrt((hits * (total - hits)) / total + z ** 2 / 4);
  const bound = (sign: number): number => (hits + z ** 2 / 2 + sign * spread) / (total + z ** 2);
  return { low: Math.max(0, bound(-1)), high: Math.min(1, bound(1)) };
}
