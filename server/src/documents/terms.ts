import { mayBeginAmount, readAmount, type Amount } from "./amounts";
import { foldWithOrigins } from "./fold";
import { memoized } from "./memo";
import type { Span } from "./span";
import { stem } from "./stem";

/** A word that carries meaning, an amount or a side. */
export type Term = Word | Detail;
export type Detail = Placed & (({ kind: "amount" } & Amount) | { kind: "side"; side: Side });
export type Word = Placed & { readonly kind: "word"; readonly stem: string };
export type Side = "left" | "right" | "both" | "left to right" | "right to left";

interface Placed extends Span {
  /** What parts it from the term before: only fillers, a comma, "and" or "or", or more. */
  readonly after: Link;
}

const LINKS = ["filler", "comma", "conjunction", "stop"] as const;
type Link = (typeof LINKS)[number];

/** The terms of a text, without its fillers, marks and citations. */
export function readTerms(text: string): Term[] {
  const terms: Term[] = [];
  let after: Link = "stop";
  let position = 0;
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(text));) {
    if (match.index < position) continue;
    const term = readTerm(text, match[0], match.index, after);
    if (typeof term === "string") {
      if (LINKS.indexOf(term) > LINKS.indexOf(after)) after = term;
      continue;
    }
    if (term.kind === "amount") shareUnits(text, terms, term);
    terms.push(term);
    [after, position] = ["filler", term.end];
  }
  return terms;
}

export function isWord(term: Term): term is Word {
  return term.kind === "word";
}

export function isDetail(term: Term): term is Detail {
  return term.kind !== "word";
}

/** A citation, a dotted abbreviation such as "b.i.d.", a word, digits, or any other mark. */
const TOKEN = /\[[\d,–-]{1,20}\]|\p{L}(?:\.\p{L}(?!\p{L}))+\.?|[\p{L}\p{M}]+|\d+|\S/gu;

const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Words that two wordings of one fact need not share. */
const FILLERS = setOf(`
  a an the of to in on at by for from as into onto over per via than about approximately around
  is are was were be been being has have had having do does did will would can could may might
  he she it they we his her hers him its their them this that these those there s x also both
  patient patients pt some any very other such each side sided dose doses dosage level levels
  value values count measuring measured given received receiving taking takes took`);
const CONJUNCTIONS = setOf("and or & / + plus then");
const STOPS = setOf(`. ; ! ? • but with without which who when while after before because
  due during since until if so`);

const SIDE =
  /(?:(left|right)[ -]to[ -](left|right)|(left|lt)|(right|rt)(?![ -](?:after|away|before|now|PCR)\b)|bilateral(?:ly)?|both(?= (?:\p{L}+ )?(?:\p{L}+s|feet)\b(?! and)))(?!\p{L})/iuy;

const FIRST_OF_SIDE = /^(?:left|right|lt|rt|bilateral|both)/iu;

function readTerm(text: string, written: string, start: number, after: Link): Term | Link {
  const { sense, mayBeginDetail } = meaningOf(written);
  const detail = mayBeginDetail && readDetail(text, start, after);
  if (detail) return detail;
  // The A of "vitamin A" is no article.
  const meant = written === "A" && after === "filler" ? { stem: "a" } : sense;
  if (typeof meant === "string") return meant;
  return { kind: "word", stem: meant.stem, start, end: start + written.length, after };
}

/** What can be said of a token wherever it stands. */
const meaningOf = memoized((written) => ({
  sense: senseOf(written),
  mayBeginDetail: mayBeginAmount(written) || FIRST_OF_SIDE.test(written),
}));

function senseOf(written: string): Pick<Word, "stem"> | Link {
  if (written === ",") return "comma";
  const { text: folded } = foldWithOrigins(written);
  const word = written.length > 1 ? folded.replaceAll(".", "") : folded;
  if (STOPS.has(word)) return "stop";
  if (CONJUNCTIONS.has(word)) return "conjunction";
  return FILLERS.has(word) || !/^\p{L}/u.test(word) ? "filler" : { stem: stem(word) };
}

function readDetail(text: string, start: number, after: Link): Detail | undefined {
  const amount = readAmount(text, start);
  if (amount) {
    const { value, units, end } = amount;
    return { kind: "amount", value, units, start, end, after };
  }
  SIDE.lastIndex = start;
  const side = SIDE.exec(text);
  return side ? { kind: "side", side: sideOf(side), start, end: SIDE.lastIndex, after } : undefined;
}

function sideOf([, from, to, left, right]: RegExpExecArray): Side {
  if (from && to) return /^l/i.test(from) ? "left to right" : "right to left";
  if (left) return "left";
  return right ? "right" : "both";
}

const RANGE = /^ ?(?:[–/-]|to|or) ?$/i;
const TIMES = /^ ?(?:[x×]|by) ?$/i;

/** The unit of "3 × 4 cm" or "5–10 mg" belongs to each number. That of "3 × 250 mg" does not. */
function shareUnits(text: string, terms: Term[], last: Detail & Amount): void {
  let next: Term = last;
  for (let index = terms.length - 1; last.units.length > 0; index--) {
    const term = terms[index];
    if (term?.kind !== "amount" || term.units.length > 0) return;
    const between = text.slice(term.end, next.start);
    const isSize = TIMES.test(between) && last.units[0]?.dimension === "length";
    if (!isSize && !RANGE.test(between)) return;
    next = terms[index] = { ...term, units: last.units };
  }
}
