import type { Claim } from "../documents/document";
import type { Flags } from "../ontology/effect";
import type { Ontology } from "../ontology/ontology";
import { runSignal } from "./examine";
import { highestTier, type Finding } from "./finding";
import type { Policy } from "./policy";
import { ontologyViolation } from "./signals/ontology-violation";
import { unknownLabel } from "./signals/unknown-label";

/** The findings that follow from a claim's types and label alone, whatever its document. */
export function ontologyFindings(policy: Policy, claim: Claim): Finding[] {
  return [ontologyViolation, unknownLabel].flatMap(
    (signal) => runSignal(signal, { claim }, policy, policy) ?? [],
  );
}

export function flagsOf(policy: Policy): Flags {
  return (claim) => highestTier(ontologyFindings(policy, claim)) !== "allow";
}

/** The policy as it would be if the settings named this ontology. */
export function withOntology(policy: Policy, ontology: Ontology): Policy {
  return { ...policy, ontology, hasOwnOntology: true };
}
