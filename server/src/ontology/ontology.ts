import type { Relation } from "../documents/document";

export interface OntologyDefinition {
  /** The labels permitted from one entity type to another. */
  readonly pairs: readonly { head: string; tail: string; relations: readonly string[] }[];
  /** Other names for labels. */
  readonly aliases: Readonly<Record<string, string>>;
  /** Other names for entity types. */
  readonly typeAliases: Readonly<Record<string, string>>;
  /** The entity types that can answer a question category, besides the type of its own name. */
  readonly questions: Readonly<Record<string, readonly string[]>>;
}

/** Which relations can hold between which types. Names compare trimmed and in upper case. */
export class Ontology {
  /** Every entity type and every label that the definition names, aliases included. */
  readonly types: readonly string[];
  readonly labels: readonly string[];
  readonly #known: { readonly types: ReadonlySet<string>; readonly labels: ReadonlySet<string> };
  readonly #labels: ReadonlyMap<string, string>;
  readonly #types: ReadonlyMap<string, string>;
  readonly #questions: ReadonlyMap<string, readonly string[]>;
  readonly #pairs = new Map<string, readonly string[]>();

  constructor(readonly definition: OntologyDefinition) {
    this.#labels = byName(definition.aliases);
    this.#types = byName(definition.typeAliases);
    this.#questions = byName(definition.questions);
    for (const { head, tail, relations } of definition.pairs) {
      const pair = this.#pair(head, tail);
      this.#pairs.set(pair, [...new Set([...(this.#pairs.get(pair) ?? []), ...relations])]);
    }
    const { pairs, aliases, typeAliases, questions } = definition;
    this.types = distinct([
      ...pairs.flatMap(({ head, tail }) => [head, tail]),
      ...Object.values(questions).flat(),
      ...Object.entries(typeAliases).flat(),
    ]);
    this.labels = distinct([
      ...pairs.flatMap(({ relations }) => relations),
      ...Object.entries(aliases).flat(),
    ]);
    this.#known = {
      types: new Set(this.types.map(normalise)),
      labels: new Set(this.labels.map(normalise)),
    };
  }

  hasType(type: string): boolean {
    return this.#known.types.has(normalise(type));
  }

  hasLabel(label: string): boolean {
    return this.#known.labels.has(normalise(label));
  }

  /** The labels listed from one type to another, or nothing if the pair is not listed. */
  labelsFor(head: string, tail: string): readonly string[] | undefined {
    return this.#pairs.get(this.#pair(head, tail));
  }

  permits(head: string, label: string, tail: string): boolean {
    const wanted = this.resolveLabel(label);
    return (this.labelsFor(head, tail) ?? []).some((it) => this.resolveLabel(it) === wanted);
  }

  judge({ head, type, tail }: Relation): "permitted" | "violation" | "unlisted" {
    if (!this.labelsFor(head.type, tail.type)) return "unlisted";
    return this.permits(head.type, type, tail.type) ? "permitted" : "violation";
  }

  /** The entity types that cover a category of question. None, if no entity could. */
  typesCovering(category: string): readonly string[] {
    const mapped = this.#questions.get(normalise(category));
    return mapped?.length === 0 ? [] : [category, ...(mapped ?? [])];
  }

  resolveLabel(label: string): string {
    return normalise(this.#labels.get(normalise(label)) ?? label);
  }

  resolveType(type: string): string {
    return normalise(this.#types.get(normalise(type)) ?? type);
  }

  #pair(head: string, tail: string): string {
    return `${this.resolveType(head)}\t${this.resolveType(tail)}`;
  }
}

function normalise(name: string): string {
  return name.trim().toUpperCase();
}

function distinct(names: readonly string[]): string[] {
  return [...new Set(names)];
}

function byName<T>(entries: Readonly<Record<string, T>>): Map<string, T> {
  return new Map(Object.entries(entries).map(([name, value]) => [normalise(name), value]));
}
