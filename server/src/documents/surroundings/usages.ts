import { mentionsOf, type Mention } from "../document";
import type { Span } from "../span";
import { perScene } from "../subject";
import { Phrases } from "./phrases";
import { placedWordsOf, wordsOf } from "./words";

/** How a document uses one wording, whatever its case and punctuation. */
export interface Usage {
  readonly occurrences: Span[];
  /** The entities and arguments that have this wording. */
  readonly mentions: Mention[];
  /** The entities among them. */
  readonly entities: Mention[];
  /** The wording without its first word, and without its last. */
  shortened: readonly Usage[];
  holdsAnother: boolean;
  isInsideAnother: boolean;
}

export interface Usages {
  readonly byMention: ReadonlyMap<Mention, Usage>;
  readonly phrases: Phrases<Usage>;
}

/** The wordings of a document's candidates, and where each occurs, from one pass over the narrative. */
export const usagesOf = perScene(({ document }): Usages => {
  const phrases = new Phrases(newUsage);
  const byMention = new Map<Mention, Usage>();
  const wordings = new Map<Usage, readonly string[]>();
  for (const { claim } of document.candidates) {
    for (const mention of mentionsOf(claim)) {
      const words = wordsOf(mention.text);
      const usage = phrases.at(words);
      usage.mentions.push(mention);
      if (claim.kind === "entity") usage.entities.push(mention);
      byMention.set(mention, usage);
      wordings.set(usage, words);
    }
  }
  for (const [usage, words] of wordings) {
    if (words.length < 2) continue;
    usage.shortened = [phrases.at(words.slice(1)), phrases.at(words.slice(0, -1))];
    phrases.findIn(words, (inner) => {
      if (inner === usage || inner.mentions.length === 0) return;
      usage.holdsAnother = inner.isInsideAnother = true;
    });
  }
  const narrative = placedWordsOf(document.text);
  phrases.findIn(
    narrative.map(({ text }) => text),
    ({ occurrences }, first, last) =>
      occurrences.push({ start: narrative[first]?.start ?? 0, end: narrative[last]?.end ?? 0 }),
  );
  return { byMention, phrases };
});

function newUsage(): Usage {
  return {
    occurrences: [],
    mentions: [],
    entities: [],
    shortened: [],
    holdsAnother: false,
    isInsideAnother: false,
  };
}
