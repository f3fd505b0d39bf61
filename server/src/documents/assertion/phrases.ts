import type { Span } from "../span";
import type { Lexicon } from "./lexicon";

/** A known phrase with its meanings, or a single word or mark with none. */
export interface Phrase<Meaning> extends Span {
  /** Its first word or mark, in lower case. */
  readonly first: string;
  readonly meanings: readonly Meaning[];
}

/** Reads a stretch of text from left to right, always taking the longest known phrase. */
export function readPhrases<Meaning>(
  lexicon: Lexicon<Meaning>,
  text: string,
  within: Span,
  stopAt: "end" | "first-known",
): Phrase<Meaning>[] {
  const stretch = text.slice(within.start, within.end);
  const phrases: Phrase<Meaning>[] = [];
  let token = tokenFrom(stretch, 0);
  while (token) {
    let last = token;
    let meanings: readonly Meaning[] = NO_MEANINGS;
    let probe: Token | undefined = token;
    let branch = lexicon.after(token.text);
    while (probe && branch) {
      if (branch.meanings.length > 0) [last, meanings] = [probe, branch.meanings];
      probe = tokenFrom(stretch, probe.end);
      branch = probe && branch.after(probe.text);
    }
    const start = within.start + token.start;
    phrases.push({ first: token.text, start, end: within.start + last.end, meanings });
    if (stopAt === "first-known" && meanings.length > 0) break;
    token = tokenFrom(stretch, last.end);
  }
  return phrases;
}

interface Token extends Span {
  readonly text: string;
}

const NO_MEANINGS: readonly never[] = [];

const LETTERS = String.raw`[\w\u00c0-\u1fff]+`;
// "No-reflow", "r/o" and "2.5" are single tokens. "3-day" is not, so that cues can name its unit.
const JOINT = String.raw`['’/]|-(?!(?:hour|day|week|month)s?\b)|[.,:](?=\d)`;
const TOKEN = new RegExp(String.raw`${LETTERS}(?:(?:${JOINT})${LETTERS})*|\S`, "gi");

function tokenFrom(text: string, offset: number): Token | undefined {
  TOKEN.lastIndex = offset;
  const match = TOKEN.exec(text);
  return match
    ? { text: match[0].toLowerCase(), start: match.index, end: TOKEN.lastIndex }
    : undefined;
}
