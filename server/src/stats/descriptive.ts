export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** NaN for no values. */
export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function count<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return items.reduce((total, item) => total + Number(test(item)), 0);
}

/** Shannon entropy, in bits, of the shares that these counts make. */
export function entropy(counts: readonly number[]): number {
  const total = sum(counts);
  const shares = counts.filter((each) => each > 0).map((each) => each / total);
  return sum(shares.map((share) => -share * Math.log2(share)));
}

/** Rounds as Python does: by the double's exact value, and an exact half to the even digit. */
export function round(value: number, places: number): number {
  // A double is exactly halfway only if it is an odd multiple of 2^-(places + 1).
  const isHalfway = Math.abs(value * 2 ** (places + 1)) % 2 === 1;
  if (!isHalfway) return Number(value.toFixed(places)) + 0;
  return (2 * Math.round((value * 10 ** places) / 2)) / 10 ** places + 0;
}
