import { wilson } from "./proportion";
import type { Interval } from "./resampling";

/** A share whose observations come in clusters, such as the candidates of one document. */
export class ClusteredShare {
  hits = 0;
  total = 0;
  #clusters = 0;
  readonly #squares = { hits: 0, both: 0, total: 0 };

  add(hits: number, total: number): void {
    if (total === 0) return;
    this.#clusters++;
    this.hits += hits;
    this.total += total;
    this.#squares.hits += hits ** 2;
    this.#squares.both += hits * total;
    this.#squares.total += total ** 2;
  }

  /** Wilson's 95% interval, on as many independent observations as the clusters are worth. */
  get interval(): Interval {
    const effect = this.#designEffect();
    return wilson(this.hits / effect, this.total / effect);
  }

  /** The variance of the ratio over that of a simple random sample, and never below 1. */
  #designEffect(): number {
    const [share, clusters, squares] = [this.hits / this.total, this.#clusters, this.#squares];
    if (clusters < 2 || share === 0 || share === 1) return 1;
    const residuals = squares.hits - 2 * share * squares.both + share ** 2 * squares.total;
    const effect = (residuals * clusters) / (clusters - 1) / (this.total * share * (1 - share));
    return Math.max(1, effect);
  }
}
