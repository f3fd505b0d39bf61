import { KINDS, labelOf, type Claim, type Kind } from "../documents/document";
import type { Finding, Tier } from "../gates/finding";
import type { Gated } from "../gates/gate";
import { auroc } from "../stats/auroc";
import {
  flaggedIn,
  measure,
  measureStrata,
  sizeOf,
  type StratifiedMeasure,
  type Table,
} from "./lift";
import type { CategoryMeasure, Performance, Role, SignalMeasure } from "./report";

interface Tally {
  fails: number;
  passes: number;
}

interface Stratum {
  readonly kind: Kind;
  readonly category: string;
  readonly all: Tally;
  readonly flagged: Tally;
  readonly fired: Readonly<Record<Role, Map<string, Tally>>>;
}

interface Said {
  readonly tier: Tier;
  readonly findings: readonly Pick<Finding, "code" | "tier">[];
}

/** Counts what a gate said of candidates against their verdicts, by kind and category. */
export class Scorecard {
  readonly #strata = new Map<string, Stratum>();
  readonly #risks = { fails: [] as number[], passes: [] as number[] };
  #blocked = 0;

  add(gated: Gated): void {
    const { claim, verdict } = gated.subject.candidate;
    if (!verdict) return;
    this.#risks[verdict === "pass" ? "passes" : "fails"].push(gated.risk);
    this.count(claim, verdict !== "pass", gated);
  }

  count(claim: Claim, isWrong: boolean, { tier, findings }: Said): void {
    const side = isWrong ? "fails" : "passes";
    const stratum = this.#stratum(claim.kind, labelOf(claim).trim());
    stratum.all[side]++;

    if (tier !== "allow") stratum.flagged[side]++;
    if (tier === "block") this.#blocked++;
    for (const finding of findings) {
      const fired = stratum.fired[finding.tier === "allow" ? "hint" : "flag"];
      const tally = fired.get(finding.code) ?? noTally();
      tally[side]++;
      fired.set(finding.code, tally);
    }
  }

  gate(): StratifiedMeasure {
    return measureStrata([...this.#strata.values()].map((it) => tableOf(it.all, it.flagged)));
  }

  performance(): Performance {
    const { fails, passes } = this.#risks;
    const scored = [
      ...fails.map((score) => ({ score, positive: true })),
      ...passes.map((score) => ({ score, positive: false })),
    ];
    return { ...this.gate(), blocked: this.#blocked, auroc: auroc(scored) ?? null };
  }

  /** The whole gate in each category, the largest first. */
  categories(): CategoryMeasure[] {
    return [...this.#strata.values()]
      .map((stratum) => measureCategory(stratum, stratum.flagged))
      .sort((a, b) => sizeOf(b) - sizeOf(a));
  }

  /** Each of these signals, on each kind on which it fired. */
  signals(codes: readonly string[]): SignalMeasure[] {
    return codes
      .flatMap((code) =>
        KINDS.flatMap((kind) => [this.signal(code, kind, "flag"), this.signal(code, kind, "hint")]),
      )
      .filter((signal) => flaggedIn(signal) > 0);
  }

  signal(code: string, kind: Kind, role: Role): SignalMeasure {
    const all = [...this.#strata.values()]
      .filter((stratum) => stratum.kind === kind)
      .map((stratum) => measureCategory(stratum, stratum.fired[role].get(code)));
    const categories = all
      .filter((category) => flaggedIn(category) > 0)
      .sort((a, b) => flaggedIn(b) - flaggedIn(a));
    return { code, kind, role, ...measureStrata(all), categories };
  }

  /** Categories that differ only in case are one, as they are in the settings. */
  #stratum(kind: Kind, category: string): Stratum {
    const key = `${kind}\t${category.toLowerCase()}`;
    let stratum = this.#strata.get(key);
    if (!stratum) {
      const fired = { flag: new Map<string, Tally>(), hint: new Map<string, Tally>() };
      stratum = { kind, category, all: noTally(), flagged: noTally(), fired };
      this.#strata.set(key, stratum);
    }
    return stratum;
  }
}

function measureCategory({ kind, category, all }: Stratum, flagged = noTally()): CategoryMeasure {
  return { kind, category, ...measure(tableOf(all, flagged)) };
}

function tableOf(all: Tally, flagged: Tally): Table {
  return { ...all, flaggedFails: flagged.fails, flaggedPasses: flagged.passes };
}

function noTally(): Tally {
  return { fails: 0, passes: 0 };
}
