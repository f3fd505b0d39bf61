import type { CsvRow } from "../csv";

/** What R, pandas, Excel and databases write for a value that is not there. Sodium's "Na" is not among them. */
export const MISSING = /^(NA|N\/A|n\/a|#N\/A|<NA>|NaN|nan|NaT|NULL|null|None|\\N)$/;

/** A row's cells, with nothing in those that stand for a missing value. In quotes they are text. */
export function withoutMissing({ cells, quoted }: CsvRow): string[] {
  return cells.map((cell, index) => (MISSING.test(cell) && !quoted?.has(index) ? "" : cell));
}
