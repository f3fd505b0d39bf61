import { readAmount, type Amount } from "./amounts";
import { fold } from "./fold";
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
  for (const { 0: token, index: start } of text.matchAll(TOKEN)) {
    if (start < position) continue;
    const term = readTerm(text, { start, end: start + token.length, after });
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

function readTerm(text: string, token: Placed): Term | Link {
  const { start, end, after } = token;
  const amount = readAmount(text, start);
  if (amount) return { kind: "amount", start, after, ...amount };
  SIDE.lastIndex = start;
  const side = SIDE.exec(text);
  if (side) return { kind: "side", side: sideOf(side), start, end: SIDE.lastIndex, after };
  const written = text.slice(start, end);
  if (written === ",") return "comma";
  const word = written.length > 1 ? fold(written).replaceAll(".", "") : fold(written);
  if (STOPS.has(word)) return "stop";
  if (CONJUNCTIONS.has(word)) return "conjunction";
  // The A of "vitamin A" is no article.
  const isFiller = FILLERS.has(word) && !(written === "A" && after === "filler");
  if (isFiller || !/^\p{L}/u.test(word)) return "filler";
  return { kind: "word", stem: stem(word), start, end, after };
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
