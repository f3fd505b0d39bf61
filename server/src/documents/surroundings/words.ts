import { memoized } from "../memo";
import type { Span } from "../span";

/** A run of letters and digits, in lower case. */
export interface Word extends Span {
  readonly text: string;
}

const WORD = /[\p{L}\p{N}\p{M}]+/gu;

export const wordsOf = memoized((text): readonly string[] => text.toLowerCase().match(WORD) ?? []);

export function placedWordsOf(text: string): Word[] {
  let end = 0;
  return (text.match(WORD) ?? []).map((word) => {
    const start = text.indexOf(word, end);
    end = start + word.length;
    return { text: word.toLowerCase(), start, end };
  });
}

// A look-behind is matched from right to left, so this reads no further back than it must.
const TOKEN_BEFORE = /(?<=([\p{L}\p{N}\p{M}]+|\S)[^\S\n]*)/uy;
const TOKEN_AFTER = /[^\S\n]*([\p{L}\p{N}\p{M}]+|\S)/uy;

/** The word or mark that ends at or just before an index. Empty at the start of a line. */
export function tokenBefore(text: string, index = text.length): string {
  return tokenAt(TOKEN_BEFORE, text, index);
}

/** The word or mark that begins at or just after an index. Empty at the end of a line. */
export function tokenAfter(text: string, index = 0): string {
  return tokenAt(TOKEN_AFTER, text, index);
}

function tokenAt(pattern: RegExp, text: string, index: number): string {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[1]?.toLowerCase() ?? "";
}

/** English grammar words. Any other word, as every word of another language, is a `term`. */
const GRAMMAR = {
  determiner: "a an the this these those his her their its my our your some any another each every",
  preposition: `about after against among as at before between by despite due during following for
    from in including into like of on over per since than through to under until upon versus via
    with within without`,
  conjunction: `although and because but if nor or that though when where whereas whether which
    while who whom whose`,
  auxiliary: `am are be been being can could did do does had has have having is may might must
    should was were will would`,
  negation: "no not never neither",
  pronoun: "he she it they we you him them there",
};

export type WordClass =
  keyof typeof GRAMMAR | "term" | "number" | "stop" | "comma" | "bracket" | "hyphen" | "symbol";

const CLASSES = new Map<string, WordClass>([
  ...Object.entries(GRAMMAR).flatMap(([name, words]) => classify(name as WordClass, words)),
  ...classify("stop", ". ! ?"),
  ...classify("comma", ", ; :"),
  ...classify("bracket", "( ) [ ]"),
  ...classify("hyphen", "- ‐ ‑ – /"),
  ["", "stop"],
]);

function classify(name: WordClass, tokens: string): [string, WordClass][] {
  return tokens.split(/\s+/).map((token) => [token, name]);
}

export function classOf(token: string): WordClass {
  const listed = CLASSES.get(token);
  if (listed) return listed;
  if (/^\p{N}/u.test(token)) return "number";
  return /^\p{L}/u.test(token) ? "term" : "symbol";
}

/** Whether a token next to a mention could be more of the same phrase. */
export function continuesPhrase(token: string): boolean {
  const wordClass = classOf(token);
  return wordClass === "term" || wordClass === "number" || wordClass === "hyphen";
}
