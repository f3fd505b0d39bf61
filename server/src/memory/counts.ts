export interface Count {
  readonly passes: number;
  readonly fails: number;
}

/** Counts are kept in whole twentieths, so that weighted ones add in any order and undo exactly. */
const PARTS = 20;

/** Passes and fails by name. A layer adds to its base, or takes from it, without changing it. */
export class Counts {
  readonly #own = new Map<string, { passes: number; fails: number }>();

  constructor(private readonly base?: Counts) {}

  /** How many names this layer holds. */
  get size(): number {
    return this.#own.size;
  }

  get(name: string): Count {
    const { passes, fails } = this.#sum(name);
    // Taking a document out of a pattern that has since been pruned would leave less than nothing.
    return { passes: Math.max(0, passes) / PARTS, fails: Math.max(0, fails) / PARTS };
  }

  has(name: string): boolean {
    return totalOf(this.get(name)) > 0;
  }

  add(name: string, { passes, fails }: Count): void {
    const own = this.#own.get(name) ?? { passes: 0, fails: 0 };
    own.passes += Math.round(passes * PARTS);
    own.fails += Math.round(fails * PARTS);
    this.#own.set(name, own);
  }

  /** Every name that has a count, in any layer. */
  *entries(): Generator<[string, Count]> {
    for (const name of this.#names()) {
      const count = this.get(name);
      if (totalOf(count) > 0) yield [name, count];
    }
  }

  /** Drops this layer's rarest names until `limit` are left, and says how many went. */
  prune(limit: number, isProtected: (name: string) => boolean): number {
    if (this.size <= limit) return 0;
    const dropped = [...this.#own]
      .filter(([name]) => !isProtected(name))
      .sort(([a, x], [b, y]) => totalOf(x) - totalOf(y) || (a < b ? -1 : 1))
      .slice(0, this.size - limit);
    for (const [name] of dropped) this.#own.delete(name);
    return dropped.length;
  }

  #sum(name: string): Count {
    const own = this.#own.get(name);
    const below = this.base ? this.base.#sum(name) : NOTHING;
    return own ? { passes: own.passes + below.passes, fails: own.fails + below.fails } : below;
  }

  #names(): Iterable<string> {
    return this.base ? new Set([...this.base.#names(), ...this.#own.keys()]) : this.#own.keys();
  }
}

const NOTHING: Count = { passes: 0, fails: 0 };

export function totalOf({ passes, fails }: Count): number {
  return passes + fails;
}
