import { mentionsOf, type Mention } from "../document";
import type { Span } from "../span";
import { perScene } from "../subject";
import { Phrases } from "./phrases";
import { placedWordsOf, wordsOf } from "./words";

/** A wording that a document's candidates use, whatever its case and punctuation. */
export interface Term {
  readonly occurrences: Span[];
  /** The entities and arguments that have this wording. */
  readonly mentions: Mention[];
  /** The entities among them. */
  readonly entities: Mention[];
  /** The wording without its first word, and without its last. */
  shortened: readonly Term[];
  holdsAnother: boolean;
  isInsideAnother: boolean;
}

export interface Terms {
  readonly byMention: ReadonlyMap<Mention, Term>;
  readonly phrases: Phrases<Term>;
}

/** A document's terms, and where each occurs, from one pass over the narrative. */
export const termsOf = perScene(({ document }): Terms => {
  const phrases = new Phrases(newTerm);
  const byMention = new Map<Mention, Term>();
  const wordings = new Map<Term, string[]>();
  for (const { claim } of document.candidates) {
    for (const mention of mentionsOf(claim)) {
      const words = wordsOf(mention.text);
      const term = phrases.at(words);
      term.mentions.push(mention);
      if (claim.kind === "entity") term.entities.push(mention);
      byMention.set(mention, term);
      wordings.set(term, words);
    }
  }
  for (const [term, words] of wordings) {
    if (words.length < 2) continue;
    term.shortened = [phrases.at(words.slice(1)), phrases.at(words.slice(0, -1))];
    phrases.findIn(words, (inner) => {
      if (inner === term || inner.mentions.length === 0) return;
      term.holdsAnother = inner.isInsideAnother = true;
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

function newTerm(): Term {
  return {
    occurrences: [],
    mentions: [],
    entities: [],
    shortened: [],
    holdsAnother: false,
    isInsideAnother: false,
  };
}
