import { remember } from "../../documents/group";
import { hash, keyOf } from "../../documents/identity";
import { describeClaim } from "../../documents/wording";
import { isSettled, votesOf } from "../../review/decision";
import { REASONS, type Item, type Reason } from "../../review/entry";
import { assigneesOf, type Team } from "../../review/team";
import { ClusteredShare } from "../../stats/clustered";
import { ByType, type Typed } from "../by-type";
import { exampleOf } from "../located";
import { signatureOf } from "../signature";
import { errorPatternsOf, type ErrorPattern, type Mistake } from "./error-patterns";
import { Draw, estimatePrecision, noCounts, sizeOf, type Counts, type Estimate } from "./lots";
import type { Marked, MarkedDocument } from "./truth";

export interface SourceReport {
  readonly name: string;
  readonly documents: number;
  readonly signedOff: number;
  readonly spotChecks: number;
  readonly types: readonly TypeReport[];
  readonly patterns: readonly ErrorPattern[];
}

export interface TypeReport extends Typed {
  readonly candidates: number;
  readonly kept: number;
  /** Rejected or corrected. */
  readonly wrong: number;
  /** Unsure or disputed. */
  readonly open: number;
  /** Of all the source's candidates, from its random sample. */
  readonly precision: Estimate | null;
  readonly signedOff: Readonly<Record<"precision" | "recall", Estimate | null>>;
  readonly reasons: Readonly<Reasons>;
}

type Reasons = Record<Reason | "none", number>;

interface Tally {
  readonly all: Counts;
  readonly precision: ClusteredShare;
  readonly recall: ClusteredShare;
  readonly reasons: Reasons;
}

/** Takes in one source's documents. Of undecided candidates it holds only a few hundred. */
export class SourceTally {
  readonly #totals = { documents: 0, signedOff: 0, spotChecks: 0 };
  readonly #types = new ByType<Tally>(() => ({
    all: noCounts(),
    precision: new ClusteredShare(),
    recall: new ClusteredShare(),
    reasons: Object.fromEntries([...REASONS, "none"].map((it) => [it, 0])) as Reasons,
  }));
  /** Each reviewer's queue has come to its own point. Shares are random, so their samples add up. */
  readonly #draws = new Map<string | undefined, Draw<Tally[]>>();
  readonly #mistakes: Mistake[] = [];
  readonly #kept: Item[] = [];

  constructor(
    private readonly name: string,
    private readonly team: Team,
  ) {}

  add(marked: MarkedDocument): void {
    const [assignee] = assigneesOf(this.team, marked.document.id);
    const draw = remember(this.#draws, assignee, () => new Draw<Tally[]>());
    this.#totals.documents++;
    for (const candidate of marked.candidates) this.#count(marked, candidate, draw);
    if (marked.expected) this.#score(marked.candidates, marked.expected);
  }

  finish(): SourceReport {
    const patterns = errorPatternsOf(this.#mistakes, this.#kept);
    return { name: this.name, ...this.#totals, types: this.figures(), patterns };
  }

  figures(): TypeReport[] {
    const samples = new Map<Tally, Counts>();
    // Without a spot check, a run of decided lots is a run of flags.
    for (const draw of this.#totals.spotChecks > 0 ? this.#draws.values() : [])
      for (const { value: tallies, state } of draw.sample)
        for (const tally of tallies) remember(samples, tally, noCounts)[state]++;
    return this.#types.rows((tally) => ({
      candidates: sizeOf(tally.all),
      kept: tally.all.right,
      wrong: tally.all.wrong,
      open: tally.all.open,
      precision: estimatePrecision(samples.get(tally) ?? noCounts(), tally.all),
      signedOff: { precision: estimateOf(tally.precision), recall: estimateOf(tally.recall) },
      reasons: tally.reasons,
    }));
  }

  #count(marked: MarkedDocument, { subject, decision }: Marked, draw: Draw<Tally[]>): void {
    const tallies = this.#types.of(subject.claim);
    const state = stateOf(decision);
    const isSpotCheck =
      !!decision && votesOf(decision).some(({ item }) => item.basis === "spot-check");
    this.#totals.spotChecks += Number(isSpotCheck);
    draw.add({ lot: hash(keyOf(subject)), state, isSpotCheck, value: tallies });
    for (const { all } of tallies) all[state]++;
    if (decision && state === "right") this.#kept.push(decision.item);
    if (!decision || state !== "wrong") return;
    const { item } = decision;
    const sameWay = votesOf(decision).find((it) => it.reason && it.item.decision === item.decision);
    for (const { reasons } of tallies) reasons[decision.reason ?? sameWay?.reason ?? "none"]++;
    const example = exampleOf(marked, subject, item.corrected && describeClaim(item.corrected));
    this.#mistakes.push({ item, example });
  }

  /** A document is one observation of each share, since its errors go together. */
  #score(candidates: readonly Marked[], expected: NonNullable<MarkedDocument["expected"]>): void {
    this.#totals.signedOff++;
    const shares = new Map<ClusteredShare, { hits: number; total: number }>();
    const observe = (share: ClusteredShare, isHit: boolean): void => {
      const counts = remember(shares, share, () => ({ hits: 0, total: 0 }));
      counts.total++;
      counts.hits += Number(isHit);
    };
    const found = new Set<string>();
    for (const { subject, isRight } of candidates) {
      if (isRight === undefined) continue;
      if (isRight) found.add(signatureOf(subject));
      for (const { precision } of this.#types.of(subject.claim)) observe(precision, isRight);
    }
    for (const [signature, { claim }] of expected)
      for (const { recall } of this.#types.of(claim)) observe(recall, found.has(signature));
    for (const [share, { hits, total }] of shares) share.add(hits, total);
  }
}

function stateOf(decision: Marked["decision"]): keyof Counts {
  if (!decision) return "undecided";
  if (!isSettled(decision)) return "open";
  return decision.item.decision === "keep" ? "right" : "wrong";
}

function estimateOf({ hits, total, interval }: ClusteredShare): Estimate | null {
  return total > 0 ? { value: hits / total, ...interval, count: total } : null;
}
