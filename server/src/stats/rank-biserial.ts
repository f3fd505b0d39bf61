/**
 * The matched-pairs rank-biserial correlation, from -1 to 1. Zeros are left out and ties share
 * their mean rank. Sizes within `tolerance` are tied: in doubles, 3/36 - 2/36 is not 2/36 - 1/36.
 */
export function rankBiserial(differences: readonly number[], tolerance = 1e-9): number {
  const ranked = differences
    .filter((difference) => Math.abs(difference) > tolerance)
    .sort((a, b) => Math.abs(a) - Math.abs(b));
  if (ranked.length === 0) return 0;

  let signedRanks = 0;
  let tieStart = 0;
  let tieSigns = 0;
  for (const [index, difference] of ranked.entries()) {
    tieSigns += Math.sign(difference);
    if (Math.abs(ranked[index + 1] ?? Infinity) - Math.abs(difference) <= tolerance) continue;
    signedRanks += tieSigns * ((tieStart + index) / 2 + 1);
    tieStart = index + 1;
    tieSigns = 0;
  }
  return signedRanks / ((ranked.length * (ranked.length + 1)) / 2);
}
