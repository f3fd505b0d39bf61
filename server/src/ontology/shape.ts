import { labelOf, mentionsOf, type Claim, type Relation } from "../documents/document";
import type { Triple } from "./ontology";

// A claim's shape is all that an ontology can see of it: its kind, its types and its label.

export function shapeOf(claim: Claim): Claim {
  switch (claim.kind) {
    case "entity":
      return { kind: "entity", text: "", type: claim.type };
    case "relation":
      return wordless(claim);
    case "question":
      return { kind: "question", question: "", answer: "", category: claim.category };
  }
}

export function keyOfShape(claim: Claim): string {
  return JSON.stringify([claim.kind, labelOf(claim), ...mentionsOf(claim).map(({ type }) => type)]);
}

export function wordless({ head, type, tail }: Triple): Relation {
  return {
    kind: "relation",
    head: { text: "", type: head.type },
    type,
    tail: { text: "", type: tail.type },
  };
}
