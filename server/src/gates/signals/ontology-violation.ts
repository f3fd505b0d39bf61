import { either, oneLine } from "../../documents/wording";
import type { EvidenceSignal } from "../signal";

export const ontologyViolation: EvidenceSignal = {
  code: "ontology-violation",
  docs: {
    what: "The ontology lists a relation's pair of types, but not with its label, after aliases. An unlisted pair is no violation.",
    why: "The label is wrong, an argument has the wrong type, or head and tail are swapped.",
    example: "A Test that `TREATS` a Diagnosis.",
  },
  check({ claim }, { ontology }) {
    if (claim.kind !== "relation" || ontology.judge(claim) !== "violation") return undefined;
    const { head, type, tail } = claim;
    const permitted = either(ontology.labelsFor(head.type, tail.type) ?? []) || "no relation";
    const message = `From ${head.type} to ${tail.type} the ontology permits ${permitted}, not ${type}.`;
    if (!ontology.permits(tail.type, type, head.type)) {
      return { tier: "downgrade", message: oneLine(message) };
    }
    return {
      tier: "downgrade",
      message: oneLine(`${message} It would hold with head and tail swapped.`),
      fixes: [{ title: "Swap head and tail", claim: { ...claim, head: tail, tail: head } }],
    };
  },
};
