import type { Kind } from "../documents/document";
import type { CountMemory } from "../memory/count-memory";
import { totalOf, type Count } from "../memory/counts";
import { kindPattern, signaturesOf } from "../memory/patterns";
import { signatureOf } from "../memory/severity-memory";
import type { History } from "./signal";

/** What is assumed of a kind before any verdict, and for how many verdicts that counts. */
export const PRIOR = { rate: 0.25, strength: 10 };

/** The estimated chance that a candidate is wrong. Under the published memory, its severity. */
export function riskOf({ memory, observation, findings, now }: History): number {
  const { claim } = observation;
  if (memory.model === "severity") {
    return memory.channels[claim.kind].get(signatureOf(observation), now)?.severity ?? 0;
  }
  const learned = signaturesOf(claim).reduceRight(
    (rate, pattern) => smoothed(memory.patterns.get(pattern), rate, 2),
    baseRate(memory, claim.kind),
  );
  const flags = findings.filter(({ tier, patterns }) => tier !== "allow" && !patterns).length;
  const odds = (learned / (1 - learned)) * 5 ** flags;
  return odds / (1 + odds);
}

/** How often candidates of a kind fail. */
export function baseRate(memory: CountMemory, kind: Kind): number {
  return smoothed(memory.patterns.get(kindPattern(kind)), PRIOR.rate, PRIOR.strength);
}

function smoothed(count: Count, rate: number, strength: number): number {
  return (count.fails + rate * strength) / (totalOf(count) + strength);
}
