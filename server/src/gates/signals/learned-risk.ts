import { PLURALS } from "../../documents/document";
import { baseRate, riskOf } from "../risk";
import type { HistorySignal } from "../signal";

export const learnedRisk: HistorySignal = {
  code: "learned-risk",
  docs: {
    what: "The patterns that a candidate shares with others put its odds of being wrong at twice those of its kind.",
    why: "Most wrong candidates have never been seen before, but resemble ones that have.",
    example: "An entity after “her”, when 11 of 12 such entities were rejected.",
  },
  check({ claim }, history) {
    const { memory, findings, ruled } = history;
    const isFlagged = findings.some(({ tier }) => tier !== "allow");
    if (memory.model !== "counts" || ruled || isFlagged) return undefined;
    const odds = (rate: number): number => rate / (1 - rate);
    if (odds(riskOf(history)) < 2 * odds(baseRate(memory, claim.kind))) return undefined;
    return { tier: "downgrade", message: `Similar ${PLURALS[claim.kind]} were often rejected.` };
  },
};
