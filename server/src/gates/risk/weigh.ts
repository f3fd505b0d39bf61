import type { Kind } from "../../documents/document";
import { cluesOf, entitiesUsedBy, type Clue } from "../../memory/clues";
import type { CountMemory } from "../../memory/count-memory";
import { totalOf, type Count } from "../../memory/counts";
import type { Observation } from "../../memory/lesson";
import {
  evidenceOf,
  signaturesOf,
  unflaggedPattern,
  usePattern,
  type Pattern,
} from "../../memory/patterns";
import { baseRate, chance, logOdds, shareOf } from "./rates";

/** The constants that were chosen on data. docs/risk.md says how. */
export interface Weighing {
  /** How firmly a pattern is held to make no difference: the precision of its log odds ratio. */
  readonly doubt: number;
  /** The same for exact wordings, which differ from each other far more. */
  readonly exactDoubt: number;
  /** The log odds of one step of a grain's lean. */
  readonly step: number;
  /** The share of the clues' sum that is believed, since they overlap. */
  readonly temper: number;
}

export const WEIGHING: Weighing = { doubt: 2, exactDoubt: 0.25, step: 0.5, temper: 0.8 };

/** What one clue says about a candidate. */
export interface Weight {
  /** Log odds: above 0 for its being wrong. */
  readonly amount: number;
  readonly patterns: readonly Pattern[];
  /** Whether the patterns are exact wordings, its own or those of entities that it uses. */
  readonly isExact: boolean;
}

export function weigh(memory: CountMemory, observation: Observation, by: Weighing): Weight[] {
  return [...weighWordings(memory, observation, by), ...weighClues(memory, observation, by)];
}

/** Clues overlap, so on each side the k-th strongest counts for 1/√k of itself. */
export function combine(amounts: readonly number[]): number {
  const side = (sign: number): number =>
    amounts
      .filter((amount) => amount * sign > 0)
      .sort((a, b) => sign * (b - a))
      .reduce((sum, amount, index) => sum + amount / Math.sqrt(index + 1), 0);
  return side(1) + side(-1);
}

function weighClues(memory: CountMemory, observation: Observation, by: Weighing): Weight[] {
  const { claim, signals } = observation;
  const counts = memory.patterns;
  const unflagged = unflaggedPattern(claim.kind);
  const seen = counts.get(unflagged);
  // Unsmoothed: after nothing but rejections, no pattern fails more often than the rest.
  const usual = logOdds(shareOf(seen));
  // Priors decide what reviewers are shown, so their verdicts are no fair test of a prior.
  const untested = Math.min(1, totalOf(memory.reviewed.get(unflagged)) / totalOf(seen));
  const learned = ({ patterns, typed }: Omit<Clue, "lean">, prior: number): number => {
    let amount = prior * (1 - untested);
    for (const pattern of patterns) amount += shift(counts.get(pattern), usual + amount, by.doubt);
    if (typed) {
      const ofType = usual + shift(counts.get(typed.among), usual, by.doubt);
      amount += shift(counts.get(typed.pattern), ofType + amount, by.doubt);
    }
    return amount + prior * untested;
  };
  const weighClue = (clue: Omit<Clue, "lean">, prior: number): Weight => ({
    amount: Number.isFinite(usual) ? learned(clue, prior) : prior,
    patterns: clue.typed ? [...clue.patterns, clue.typed.pattern] : clue.patterns,
    isExact: false,
  });
  const hints = evidenceOf(claim, signals).filter(({ blames }) => !blames);
  const uses = memory.rules.crossKind ? entitiesUsedBy(observation) : [];
  return [
    ...cluesOf(observation).map((clue) => weighClue(clue, clue.lean * by.step)),
    ...hints.map(({ pattern, odds }) => weighClue({ patterns: [pattern] }, Math.log(odds))),
    ...uses.map((entity) => weighClue({ patterns: [usePattern(claim.kind, entity)] }, 0)),
  ];
}

/**
 * Across kinds, each verdict speaks one way only. A wrong entity spoils whatever uses it, but a
 * right one proves no relation. A right relation vouches for its arguments, but a wrong one does
 * not say that either is at fault.
 */
function weighWordings(memory: CountMemory, observation: Observation, by: Weighing): Weight[] {
  const { claim } = observation;
  const weight = (pattern: Pattern, kind: Kind, doubt: number, limit: Limit): Weight => {
    const usual = logOdds(baseRate(memory, kind));
    const amount = limit(shift(memory.patterns.get(pattern), usual, doubt));
    return { amount, patterns: [pattern], isExact: true };
  };
  const own = weight(signaturesOf(claim)[0], claim.kind, by.exactDoubt, (amount) => amount);
  if (!memory.rules.crossKind) return [own];
  if (claim.kind === "entity") {
    const vouching = USERS.map((kind) => weight(usePattern(kind, claim), kind, by.doubt, onlyFor));
    return [own, ...vouching];
  }
  const spoiling = entitiesUsedBy(observation).map(({ text, type }) =>
    weight(signaturesOf({ kind: "entity", text, type })[0], "entity", by.exactDoubt, onlyAgainst),
  );
  return [own, ...spoiling];
}

const USERS = ["relation", "question"] as const;

type Limit = (amount: number) => number;
const onlyFor: Limit = (amount) => Math.min(0, amount);
const onlyAgainst: Limit = (amount) => Math.max(0, amount);

/**
 * How far a pattern's verdicts move the log odds from what was expected. The expectation counts
 * for more verdicts the more lopsided it is, so one `doubt` serves every rate of error.
 */
function shift(seen: Count, expected: number, doubt: number): number {
  if (totalOf(seen) === 0) return 0;
  const rate = chance(expected);
  return Math.log((seen.fails + doubt / (1 - rate)) / (seen.passes + doubt / rate)) - expected;
}
