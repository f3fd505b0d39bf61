import { remember } from "../documents/group";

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
    let { passes, fails } = this.#own.get(name) ?? NOTHING;
    for (let layer = this.base; layer; layer = layer.base) {
      const below = layer.#own.get(name) ?? NOTHING;
      passes += below.passes;
      fails += below.fails;
    }
    // Taking a document out of a pattern that has since been pruned would leave less than nothing.
    return { passes: Math.max(0, passes) / PARTS, fails: Math.max(0, fails) / PARTS };
  }

  has(name: string): boolean {
    return totalOf(this.get(name)) > 0;
  }

  add(name: string, { passes, fails }: Count): void {
    let own = this.#own.get(name);
    if (!own) this.#own.set(name, (own = { passes: 0, fails: 0 }));
    own.passes += Math.round(passes * PARTS);
    own.fails += Math.round(fails * PARTS);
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
    const byTotal = new Map<number, string[]>();
    for (const [name, count] of this.#own) {
      if (!isProtected(name)) remember(byTotal, totalOf(count), () => []).push(name);
    }
    const before = this.size;
    for (const [, names] of [...byTotal].sort(([a], [b]) => a - b)) {
      for (const name of firstOf(names, this.size - limit)) this.#own.delete(name);
    }
    return before - this.size;
  }

  #names(): Iterable<string> {
    return this.base ? new Set([...this.base.#names(), ...this.#own.keys()]) : this.#own.keys();
  }
}

/** The names that sorting would put first, in no order. It takes a fraction of a sort's time. */
function firstOf(names: readonly string[], wanted: number): readonly string[] {
  if (wanted <= 0) return [];
  if (wanted >= names.length) return names;
  const pivot = names[names.length >> 1] ?? "";
  const lower = names.filter((name) => name < pivot);
  if (wanted <= lower.length) return firstOf(lower, wanted);
  const higher = names.filter((name) => name > pivot);
  return [...lower, pivot, ...firstOf(higher, wanted - lower.length - 1)];
}

const NOTHING: Count = { passes: 0, fails: 0 };

export function totalOf({ passes, fails }: Count): number {
  return passes + fails;
}
