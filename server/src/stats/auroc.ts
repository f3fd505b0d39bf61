export interface Scored {
  readonly score: number;
  readonly positive: boolean;
}

/**
 * The area under the ROC curve: the chance that a positive outscores a negative, with a tie
 * counting half. Unset unless there are both.
 */
export function auroc(scored: readonly Scored[]): number | undefined {
  const positives = sortedScores(scored, true);
  const negatives = sortedScores(scored, false);
  if (positives.length === 0 || negatives.length === 0) return undefined;
  let [below, notAbove, wins] = [0, 0, 0];
  for (const score of positives) {
    while ((negatives[below] ?? NaN) < score) below++;
    while ((negatives[notAbove] ?? NaN) <= score) notAbove++;
    wins += (below + notAbove) / 2;
  }
  return wins / (positives.length * negatives.length);
}

function sortedScores(scored: readonly Scored[], positive: boolean): Float64Array {
  const scores = scored.filter((it) => it.positive === positive).map(({ score }) => score);
  return Float64Array.from(scores).sort();
}
