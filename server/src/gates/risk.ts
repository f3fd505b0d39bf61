import type { CountMemory } from "../memory/count-memory";
import type { Observation } from "../memory/lesson";
import { evidenceOf, signaturesOf, unflaggedPattern } from "../memory/patterns";
import { signatureOf } from "../memory/severity-memory";
import { chance, logOdds, PRIOR, smoothed } from "./risk/rates";
import { combine, weigh, WEIGHING, type Weight } from "./risk/weigh";
import type { History } from "./signal";

export { baseRate, PRIOR } from "./risk/rates";

export interface Assessment {
  readonly risk: number;
  readonly weights: readonly Weight[];
}

/** The estimated chance that a candidate is wrong. Under the published memory, its severity. */
export function riskOf(history: History): number {
  const { memory, observation, ruled, now } = history;
  if (memory.model === "severity") {
    const channel = memory.channels[observation.claim.kind];
    return channel.get(signatureOf(observation), now)?.severity ?? 0;
  }
  return ruled?.ruling === "block" ? 1 : assess(memory, history).risk;
}

/** What reviewers decided on the same extraction is set against an estimate worth this many. */
const ESTIMATE_STRENGTH = 2;

/** Starts from how often candidates with the same flags fail, and adds what the clues say. */
export function assess(
  memory: CountMemory,
  { observation, findings, ruled }: Pick<History, "observation" | "findings" | "ruled">,
  weighing = WEIGHING,
): Assessment {
  const isTrusted = ruled?.ruling === "trust";
  const weights = weigh(memory, observation, weighing);
  const clues = weighing.temper * combine(weights.map(({ amount }) => amount));
  // Coverage depends on decisions, so an observation does not hold it, and it is never counted.
  const coverage = findings.map(({ code }) => code).filter((it) => it === "uncovered-question");
  const start = startingOdds(memory, observation, [...observation.signals, ...coverage]);
  const estimate = chance(start + (isTrusted ? Math.min(0, clues) : clues));
  const decided = memory.reviewed.get(signaturesOf(observation.claim)[0]);
  return { risk: isTrusted ? estimate : smoothed(decided, estimate, ESTIMATE_STRENGTH), weights };
}

function startingOdds(memory: CountMemory, { claim }: Observation, codes: string[]): number {
  const learned = (pattern: string, rate: number): number =>
    logOdds(smoothed(memory.patterns.get(pattern), rate, PRIOR.strength));
  const unflagged = learned(unflaggedPattern(claim.kind), PRIOR.rate);
  const flags = evidenceOf(claim, codes)
    .filter(({ blames }) => blames)
    .map(({ pattern, odds }) => learned(pattern, chance(unflagged + Math.log(odds))) - unflagged);
  return unflagged + combine(flags);
}
