import type { Claim } from "../../documents/document";
import { count, quote } from "../../documents/wording";
import type { CountMemory } from "../../memory/count-memory";
import { totalOf, type Count } from "../../memory/counts";
import { describeAnyPattern } from "../../memory/listing";
import { describePattern, signaturesOf, type Pattern } from "../../memory/patterns";
import { ACTIVE_SEVERITY, CHANNELS } from "../../memory/severities";
import { severityPattern, signatureOf, type SeverityMemory } from "../../memory/severity-memory";
import { baseRate, PRIOR } from "../risk";
import type { History, HistorySignal, Report } from "../signal";

export const knownBadPattern: HistorySignal = {
  code: "known-bad-pattern",
  docs: {
    what: "The same extraction keeps failing: an entity with this text and type, a relation with these arguments or these types, or this answer.",
    why: "Models repeat their mistakes, so a verdict on one document says something about the next.",
    example: "`patient` as a Diagnosis, after it was rejected in two other notes.",
  },
  check({ claim }, history) {
    const { memory, ruled } = history;
    if (ruled?.ruling === "trust") return undefined;
    if (ruled) {
      const message = `A reviewer has blocked ${describeAnyPattern(ruled.pattern)}.`;
      return { tier: "block", message, patterns: [ruled.pattern] };
    }
    return memory.model === "counts" ? byCounts(claim, memory) : bySeverity(memory, history);
  },
};

/** A type triple stands for many different relations, so it takes more fails to condemn it. */
const FEWEST_FAILS = { exact: 2, coarser: 3 };
const BLOCK = { fails: 5, share: 0.9 };

function byCounts(claim: Claim, memory: CountMemory): Report | undefined {
  const base = baseRate(memory, claim.kind);
  for (const [index, pattern] of signaturesOf(claim).entries()) {
    const exact = index === 0;
    const all = memory.patterns.get(pattern);
    const reviewed = memory.reviewed.get(pattern);
    const fewest = exact ? FEWEST_FAILS.exact : FEWEST_FAILS.coarser;
    const keepsFailing = (it: Count, rate: number): boolean =>
      it.fails >= fewest && lowerBound(it) > rate;
    // Reviewers have the last word on this very extraction, however often a verifier saw it.
    if (exact && reviewed.passes >= fewest && reviewed.passes > reviewed.fails) return undefined;
    if (keepsFailing(all, base)) return report(pattern, all, exact, "were rejected");
    // Reviewers see mostly what is flagged, so their rejections would raise the rate to beat.
    if (exact && keepsFailing(reviewed, PRIOR.rate)) {
      return report(pattern, reviewed, exact, "were rejected by reviewers");
    }
  }
  return undefined;
}

function report(pattern: Pattern, seen: Count, exact: boolean, outcome: string): Report {
  const blocks = exact && seen.fails >= BLOCK.fails && seen.fails / totalOf(seen) >= BLOCK.share;
  const share = `${Math.round(seen.fails)} of ${Math.round(totalOf(seen))}`;
  const message = `${share} other ${describePattern(pattern)} ${outcome}.`;
  return { tier: blocks ? "block" : "downgrade", message, patterns: [pattern] };
}

/** Wilson's one-sided 95% bound on the share of fails. */
function lowerBound(seen: Count): number {
  const z = 1.645;
  const n = totalOf(seen);
  const spread = z * Math.sqrt((seen.fails * seen.passes) / n + z ** 2 / 4);
  return (seen.fails + z ** 2 / 2 - spread) / (n + z ** 2);
}

function bySeverity(memory: SeverityMemory, history: History): Report | undefined {
  const { observation, policy, now } = history;
  const { claim } = observation;
  const signature = signatureOf(observation);
  const channel = memory.channels[claim.kind];
  if (claim.kind === "question") return undefined;
  if (claim.kind === "entity" && channel.trusted.has(signature)) return undefined;
  if (claim.kind === "relation" && policy.ontology.judge(claim) === "permitted") return undefined;
  const failure = channel.get(signature, now);
  if (!failure || failure.severity <= ACTIVE_SEVERITY) return undefined;
  const { block } = CHANNELS[claim.kind];
  const blocks = failure.count >= block.count && failure.severity > block.severity;
  const record = `${count(failure.count, "time")} (severity ${failure.severity.toFixed(2)})`;
  return {
    tier: blocks ? "block" : "downgrade",
    message: `The ${claim.kind} pattern ${quote(signature)} has failed ${record}.`,
    patterns: [severityPattern(claim.kind, signature)],
  };
}
