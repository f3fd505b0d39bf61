import type { Narrative } from "./narrative";
import { hull, type Span } from "./span";
import { isWord, type Term } from "./terms";

/** A run of a narrative's terms, within a sentence, that holds some wanted words in any order. */
export interface Passage {
  /** Indexes into the glossary's terms, both inclusive. */
  readonly first: number;
  readonly last: number;
  /** The wanted stems that it holds, perhaps in another spelling. */
  readonly stems: ReadonlySet<string>;
}

/** Bounds on the search, so that its time does not grow with the narrative or the words. */
const MOST = { words: 24, anchors: 3, occurrences: 100 };
/** How many other terms may come between the wanted ones. */
const SLACK = 3;

/** The passages that hold the most of these terms' words, and the share that they hold. */
export function findPassages(
  narrative: Narrative,
  wanted: readonly Term[],
): { passages: Passage[]; share: number } {
  const { glossary } = narrative;
  const stems = [...new Set(wanted.filter(isWord).map(({ stem }) => stem))].slice(0, MOST.words);
  const bySpelling = new Map(
    stems.flatMap((stem) => {
      const spelling = glossary.spellingOf(stem);
      return spelling === undefined ? [] : [[spelling, stem] as const];
    }),
  );
  const reach = Math.min(wanted.length, MOST.words) + SLACK;
  const all = [...bySpelling.keys()]
    .map((spelling) => glossary.positionsOf(spelling))
    .sort((a, b) => a.length - b.length)
    .slice(0, MOST.anchors)
    .flatMap((positions) => positions.slice(0, MOST.occurrences))
    .map((anchor) => gather(narrative, anchor, reach, bySpelling));
  const most = Math.max(0, ...all.map(({ stems }) => stems.size));
  const best = all.filter(({ stems }) => stems.size === most).sort((a, b) => a.first - b.first);
  const passages = [...new Map(best.map((it) => [`${it.first} ${it.last}`, it])).values()];
  return { passages, share: most / Math.max(1, stems.length) };
}

/** Takes the nearest occurrence of each wanted word, going outwards from one of them. */
function gather(
  narrative: Narrative,
  anchor: number,
  reach: number,
  bySpelling: ReadonlyMap<string, string>,
): Passage {
  const { terms } = narrative.glossary;
  const sentence = narrative.sentenceOf(terms[anchor] ?? { start: 0, end: 0 });
  const passage = { first: anchor, last: anchor, stems: new Set<string>() };
  for (let step = 0; step <= reach && passage.stems.size < bySpelling.size; step++) {
    for (const index of [anchor + step, anchor - step]) {
      const term = terms[index];
      if (term?.kind !== "word" || term.start < sentence.start || term.end > sentence.end) continue;
      const stem = bySpelling.get(term.stem);
      if (stem === undefined || passage.stems.has(stem)) continue;
      passage.stems.add(stem);
      passage.first = Math.min(passage.first, index);
      passage.last = Math.max(passage.last, index);
    }
  }
  return passage;
}

/** The text that some terms cover, with a bracket at its edge if its partner is inside. */
export function spanOf({ text }: Narrative, terms: readonly Term[]): Span {
  const { start, end } = hull(terms);
  const words = text.slice(start, end);
  const open = words.split("(").length - words.split(")").length;
  return {
    start: open < 0 && text[start - 1] === "(" ? start - 1 : start,
    end: open > 0 && text[end] === ")" ? end + 1 : end,
  };
}
