import { distance } from "fastest-levenshtein";
import { groupBy, remember } from "./group";
import type { Narrative } from "./narrative";
import { cheapest } from "./place";
import { isDetail, readTerms, type Detail, type Term } from "./terms";

/** A narrative's terms, and where each of them stands. */
export class Glossary {
  readonly terms: readonly Term[];
  /** One of each amount and side, however often the narrative repeats it. */
  readonly details: readonly Detail[];
  readonly #positions: ReadonlyMap<string, readonly number[]>;
  readonly #byLength: ReadonlyMap<number, readonly string[]>;
  readonly #spellings = new Map<string, string | undefined>();

  constructor(narrative: Narrative) {
    const terms = readTerms(narrative.text);
    const written = groupBy(terms.filter(isDetail), (term) =>
      JSON.stringify(term.kind === "side" ? term.side : [term.value, term.units]),
    );
    this.terms = terms;
    this.details = [...written.values()].flatMap((same) => same.slice(0, 1));
    this.#positions = groupBy(terms.keys(), (index) => {
      const term = terms[index];
      return term?.kind === "word" ? term.stem : undefined;
    });
    this.#byLength = groupBy(this.#positions.keys(), ({ length }) => length);
  }

  /** The indexes of the terms with this stem. */
  positionsOf(stem: string): readonly number[] {
    return this.#positions.get(stem) ?? [];
  }

  /** The stem itself if the narrative has it, or else one that is spelled nearly alike. */
  spellingOf(stem: string): string | undefined {
    if (this.#positions.has(stem)) return stem;
    return remember(this.#spellings, stem, () => {
      const slips = SLIPS.find(({ letters }) => stem.length >= letters)?.slips;
      if (!slips || stem.length > LONGEST_WORD) return undefined;
      const others = [0, 1, -1, 2, -2]
        .filter((more) => Math.abs(more) <= slips)
        .flatMap((more) => this.#byLength.get(stem.length + more)?.slice(0, MOST_COMPARED) ?? []);
      const closest = cheapest(others, (other) => distance(stem, other));
      return closest && distance(stem, closest) <= slips ? closest : undefined;
    });
  }
}

/** Prepared when a candidate first needs it, which in most documents none does. */
export function glossaryOf(narrative: Narrative): Glossary {
  const glossary = glossaries.get(narrative) ?? new Glossary(narrative);
  glossaries.set(narrative, glossary);
  return glossary;
}

const glossaries = new WeakMap<Narrative, Glossary>();

/** How many letters may be wrong in a stem of at least so many. */
const SLIPS = [
  { letters: 9, slips: 2 },
  { letters: 6, slips: 1 },
];
const LONGEST_WORD = 40;
const MOST_COMPARED = 1000;
