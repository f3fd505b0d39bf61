import { distance } from "fastest-levenshtein";
import type { Claim } from "../../documents/document";
import { cheapest } from "../../documents/place";
import { quote } from "../../documents/wording";
import type { Ontology } from "../../ontology/ontology";
import type { EvidenceSignal } from "../signal";

export const unknownLabel: EvidenceSignal = {
  code: "unknown-label",
  docs: {
    what: "The workspace has its own ontology, and an entity's type, an argument's type or a relation's label is nowhere in it, not even as an alias. Case does not matter. The fix is the nearest name, if one is close.",
    why: "Models misspell the names that they were given and make up new ones, which no rule of the ontology can then check.",
    example: "The type `Medications`, where the ontology has `Medication`.",
  },
  check({ claim }, { ontology, hasOwnOntology }) {
    if (!hasOwnOntology) return undefined;
    const unknown = unknownNames(claim, ontology);
    if (unknown.length === 0) return undefined;
    const sentences = unknown.map(({ role, name, nearest }) => {
      const advice = nearest === undefined ? "" : ` The nearest is ${quote(nearest)}.`;
      return `The ontology has no ${role} ${quote(name)}.${advice}`;
    });
    const message = sentences.join(" ");
    const changes = unknown.flatMap(({ name, nearest }) =>
      nearest === undefined ? [] : [`${quote(name)} to ${quote(nearest)}`],
    );
    if (changes.length === 0) return { tier: "downgrade", message };
    const fix = { title: `Change ${changes.join(" and ")}`, claim: renamed(claim, unknown) };
    return { tier: "downgrade", message, fixes: [fix] };
  },
};

interface Unknown {
  readonly role: "type" | "label";
  readonly name: string;
  readonly nearest: string | undefined;
}

function unknownNames(claim: Claim, ontology: Ontology): Unknown[] {
  if (claim.kind === "question") return [];
  const types = claim.kind === "entity" ? [claim.type] : [claim.head.type, claim.tail.type];
  const labels = claim.kind === "entity" ? [] : [claim.type];
  const unknown = (role: Unknown["role"], name: string, known: readonly string[]): Unknown[] =>
    name.trim() && known.length > 0 ? [{ role, name, nearest: nearestName(name, known) }] : [];
  return [
    ...[...new Set(types)]
      .filter((type) => !ontology.hasType(type))
      .flatMap((type) => unknown("type", type, ontology.types)),
    ...labels
      .filter((label) => !ontology.hasLabel(label))
      .flatMap((label) => unknown("label", label, ontology.labels)),
  ];
}

/** The share of a name's letters that may differ. "Drug" is no misspelling of "Test". */
const TOLERANCE = 0.45;

function nearestName(name: string, known: readonly string[]): string | undefined {
  const letters = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
  const written = letters(name);
  const difference = (other: string): number =>
    distance(written, letters(other)) / Math.max(written.length, letters(other).length);
  const nearest = cheapest(known, difference);
  return nearest !== undefined && difference(nearest) <= TOLERANCE ? nearest : undefined;
}

function renamed(claim: Claim, unknown: readonly Unknown[]): Claim {
  const rename = <T extends { type: string }>(role: Unknown["role"], typed: T): T => {
    const nearest = unknown.find((it) => it.role === role && it.name === typed.type)?.nearest;
    return { ...typed, type: nearest ?? typed.type };
  };
  if (claim.kind !== "relation") return claim.kind === "entity" ? rename("type", claim) : claim;
  const [head, tail] = [rename("type", claim.head), rename("type", claim.tail)];
  return { ...rename("label", claim), head, tail };
}
