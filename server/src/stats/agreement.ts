import { sum } from "./descriptive";

/** Counts of how two raters, or any number, sorted the same units into categories. */
export class Ratings {
  units = 0;
  /** The units on which all raters agreed. */
  unanimous = 0;
  /** By category: how often the first rater chose it, the second, and anyone. */
  readonly #margins = new Map<string, { first: number; second: number; all: number }>();
  /** The diagonal of Krippendorff's coincidence matrix, summed. */
  #coinciding = 0;

  /** One unit's categories, a rater each. A unit with fewer than two says nothing. */
  add(ratings: readonly string[]): void {
    if (ratings.length < 2) return;
    this.units++;
    if (new Set(ratings).size === 1) this.unanimous++;
    ratings.forEach((category, rater) => {
      const margin = this.#margins.get(category) ?? { first: 0, second: 0, all: 0 };
      this.#margins.set(category, margin);
      margin.all++;
      if (rater < 2) margin[rater === 0 ? "first" : "second"]++;
      const alike = ratings.filter((it) => it === category).length - 1;
      this.#coinciding += alike / (ratings.length - 1);
    });
  }

  /** Cohen's kappa, for two raters in a fixed order. Null where only one category was used. */
  get kappa(): number | null {
    if (this.#margins.size < 2) return null;
    const products = [...this.#margins.values()].map(({ first, second }) => first * second);
    const byChance = sum(products) / this.units ** 2;
    return (this.unanimous / this.units - byChance) / (1 - byChance);
  }

  /** Krippendorff's alpha for nominal data. Null where only one category was used. */
  get alpha(): number | null {
    if (this.#margins.size < 2) return null;
    const margins = [...this.#margins.values()].map(({ all }) => all);
    const total = sum(margins);
    const expected = (total ** 2 - sum(margins.map((it) => it ** 2))) / (total - 1);
    return 1 - (total - this.#coinciding) / expected;
  }
}
