import { ClusteredShare } from "../../stats/clustered";
import type { Estimate } from "./lots";

/** Those that were decided are mostly flags, so with more unknown than this they mislead. */
const MOST_UNKNOWN = 0.1;

/** A share over documents, some of whose observations nobody has made. */
export class PartlyKnownShare {
  /** With the unknown ones as misses, and as hits. */
  readonly #least = new ClusteredShare();
  readonly #most = new ClusteredShare();

  /** Takes in one document: a hit, a miss or nothing for each of its candidates. */
  add(observations: readonly (boolean | undefined)[]): void {
    this.#least.add(observations.filter((it) => it === true).length, observations.length);
    this.#most.add(observations.filter((it) => it !== false).length, observations.length);
  }

  get estimate(): Estimate | null {
    const { hits, total } = this.#least;
    const unknown = this.#most.hits - hits;
    if (total === 0 || unknown > MOST_UNKNOWN * total) return null;
    const [{ low }, { high }] = [this.#least.interval, this.#most.interval];
    return { value: hits / (total - unknown), low, high, count: total - unknown };
  }
}
