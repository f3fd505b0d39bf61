import { either, oneLine, quote } from "../../documents/wording";
import { totalOf } from "../../memory/counts";
import { failsOften, isDifficult } from "../question-record";
import type { HistorySignal } from "../signal";

export const uncoveredQuestion: HistorySignal = {
  code: "uncovered-question",
  docs: {
    what: "The document has no entity of a type that covers the question's category. A category that no type covers, such as `adverse_event`, is flagged when at least 30% of 10 or more of its answers have failed, unless under 30% of the document's entities and relations did.",
    why: "A model that is asked about something the narrative lacks tends to answer anyway.",
    example: "A `risk_factor` question, in a document with no Risk_Factor entity.",
  },
  check({ claim, scene }, { policy, memory, isRejected }) {
    if (claim.kind !== "question" || !claim.category.trim()) return undefined;
    const { ontology } = policy;
    const types = ontology.typesCovering(claim.category);
    if (types.length === 0) {
      const record = memory.tallies.ofCategory(claim.category);
      if (!failsOften(record) || isDifficult(scene) === false) return undefined;
      const share = `${record.fails} of ${totalOf(record)}`;
      return { tier: "downgrade", message: `${share} ${quote(claim.category)} answers failed.` };
    }
    const wanted = types.map((type) => ontology.resolveType(type));
    const covering = scene.subjects.filter(
      (it) => it.claim.kind === "entity" && wanted.includes(ontology.resolveType(it.claim.type)),
    );
    if (covering.some((it) => !(policy.ignoresRejectedEntities && isRejected(it))))
      return undefined;
    const lack = covering.length > 0 ? "Reviewers rejected every" : "The document has no";
    const message = `${lack} entity of type ${either(types)} that could support this answer.`;
    return { tier: "downgrade", message: oneLine(message) };
  },
};
