/** Holm's step-down correction of a family of p values, in the order given. */
export function holm(family: readonly number[]): number[] {
  const ascending = [...family.entries()].sort(([, a], [, b]) => a - b);
  const adjusted = [...family];
  let floor = 0;
  for (const [rank, [index, p]] of ascending.entries()) {
    floor = Math.max(floor, Math.min(1, p * (family.length - rank)));
    adjusted[index] = floor;
  }
  return adjusted;
}
