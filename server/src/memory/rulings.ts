import type { Observation } from "./lesson";
import type { Memory } from "./memory";
import { patternsOf, signaturesOf, type Pattern } from "./patterns";
import { severityPattern, signatureOf } from "./severity-memory";

/**
 * What a reviewer can say of a whole pattern. `trust` silences the learned signals on candidates
 * that have it, `block` blocks them, and `forget` wipes what has been counted so far.
 */
export const RULINGS = ["trust", "block", "forget"] as const;
export type Ruling = (typeof RULINGS)[number];

export interface Ruled {
  readonly pattern: Pattern;
  readonly ruling: Ruling;
}

/** The patterns under which a memory knows a candidate, its exact signature first. */
export function patternsIn(
  memory: Pick<Memory, "model" | "rules">,
  observation: Observation,
): Pattern[] {
  const { claim } = observation;
  if (memory.model === "severity") return [severityPattern(claim.kind, signatureOf(observation))];
  return [...new Set([...signaturesOf(claim), ...patternsOf(observation, memory.rules)])];
}

export function applyRuling(memory: Memory, { pattern, ruling }: Ruled): void {
  memory.rulings.set(pattern, ruling);
  if (ruling === "forget") memory.forget(pattern);
}

/** The trust or block that governs a candidate: that on its exact signature, else any block. */
export function rulingOn(memory: Memory, observation: Observation): Ruled | undefined {
  if (memory.rulings.size === 0) return undefined;
  const patterns = patternsIn(memory, observation);
  const ruled = patterns.flatMap((pattern) => {
    const ruling = memory.rulings.get(pattern);
    return ruling && ruling !== "forget" ? [{ pattern, ruling }] : [];
  });
  const overrules = (it: Ruled): boolean => it.pattern === patterns[0] || it.ruling === "block";
  return ruled.find(overrules) ?? ruled[0];
}
