import type { Kind } from "../documents/document";
import { Counts, type Count } from "./counts";
import type { Lesson } from "./lesson";

/** How many verdicts a memory has seen, unweighted, with `soft` counted as a fail. */
export class Tallies {
  constructor(readonly counts = new Counts()) {}

  learn({ observation: { claim }, verdict }: Lesson, times = 1): void {
    const count = verdict === "pass" ? { passes: times, fails: 0 } : { passes: 0, fails: times };
    this.counts.add(claim.kind, count);
    if (claim.kind !== "question") return;
    this.counts.add(nameOf("category", claim.category), count);
    if (verdict === "soft") this.counts.add(nameOf("soft", claim.category), count);
  }

  ofKind(kind: Kind): Count {
    return this.counts.get(kind);
  }

  ofCategory(category: string): Count {
    return this.counts.get(nameOf("category", category));
  }

  softIn(category: string): number {
    return this.counts.get(nameOf("soft", category)).fails;
  }

  fork(): Tallies {
    return new Tallies(new Counts(this.counts));
  }
}

function nameOf(tally: string, category: string): string {
  return `${tally}\t${category.trim().toLowerCase()}`;
}
