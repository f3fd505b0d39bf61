import { assertedItems } from "../../documents/answer";
import { denies } from "../../documents/assertion/denial";
import type { AssertionCue } from "../../documents/assertion/detect";
import { readAt } from "../../documents/assertion/reading";
import { isAmong } from "../../documents/details";
import type { Question } from "../../documents/document";
import { glossaryOf } from "../../documents/glossary";
import type { Narrative } from "../../documents/narrative";
import { findPassages } from "../../documents/passages";
import { hull, type Span } from "../../documents/span";
import { perScene, type Scene } from "../../documents/subject";
import { isWord, readTerms, type Term, type Word } from "../../documents/terms";
import { either, quote } from "../../documents/wording";
import type { EvidenceSignal } from "../signal";

export const unsupportedAnswer: EvidenceSignal = {
  code: "unsupported-answer",
  docs: {
    what: "The narrative lacks one of an answer's numbers, half of its words, or all words of one item that it lists; or it denies an item wherever it mentions it. Inflection, small words, abbreviations by initials and words taken from the question do not count. Nor do “yes”, “no”, “not mentioned” and sentences that themselves deny something. Synonyms are not recognised.",
    why: "A model that does not find the answer tends to supply a likely one.",
    example: "`Locking and swelling`, from “No locking or swelling.”",
  },
  check({ claim, scene }) {
    if (claim.kind !== "question") return undefined;
    const items = assertedItems(claim.answer);
    const say = (span: Span): string => quote(claim.answer.slice(span.start, span.end));
    const absent = absentTerms(claim, items, scene);
    // "What did she deny?" is rightly answered with what the narrative denies.
    const denied = denies(claim.question) ? [] : items.flatMap((it) => denial(it, scene.narrative));
    if (absent.length === 0 && denied.length === 0) return undefined;
    const list = (spans: readonly Span[]): string[] =>
      [...new Set(spans.map(say))].slice(0, MOST_NAMED);
    const sentences = [
      absent.length > 0 && `The narrative does not mention ${either(list(absent))}.`,
      denied.length > 0 &&
        `The narrative denies ${list(denied.map(({ item }) => item)).join(" and ")}.`,
    ];
    return {
      tier: "downgrade",
      message: sentences.filter(Boolean).join(" "),
      evidence: denied.map(({ item, cue }) => ({
        span: cue,
        message: `This denies ${say(item)}.`,
      })),
    };
  },
};

const MOST_NAMED = 5;

/** The stretches of the answer that the narrative lacks, if they are enough to matter. */
function absentTerms(claim: Question, items: readonly Term[][], scene: Scene): Span[] {
  const glossary = glossaryOf(scene.narrative);
  const asked = new Set(
    readTerms(claim.question)
      .filter(isWord)
      .map(({ stem }) => stem),
  );
  const said = items
    .flat()
    .filter(isWord)
    .filter(({ stem }) => !FRAMING.has(stem));
  // An answer that only picks from the question's words rests on those words.
  const own =
    said.some(({ stem }) => !asked.has(stem)) || items.flat().some((it) => !isWord(it))
      ? said.filter(({ stem }) => !asked.has(stem))
      : said;
  const abbreviated = new Set(items.flatMap((item) => abbreviations(claim.answer, item, scene)));
  const missing = new Set<Term>(
    own.filter((word) => glossary.positionsOf(word.stem).length === 0 && !abbreviated.has(word)),
  );
  const isMostlyMissing = missing.size >= own.length / 2;
  const counted = new Set<Term>(own);
  const lacksNumber = (term: Term): boolean =>
    term.kind === "amount" &&
    // A number in words with no unit is often the answer's own count, or the "one" of "one of".
    (term.units.length > 0 || /\d/.test(claim.answer.slice(term.start, term.end))) &&
    !isAmong(term, glossary.details);
  return items.flatMap((item) => {
    const words = item.filter((term) => counted.has(term));
    const wordsMatter = isMostlyMissing || words.every((word) => missing.has(word));
    return runsOf(item, (term) => (wordsMatter && missing.has(term)) || lacksNumber(term));
  });
}

/** Words with which an answer frames its facts. */
const FRAMING = new Set(
  readTerms(`according note narrative text report mention state describe document show reveal find
    found indicate suggest confirm include including use treat treatment therapy start begin began
    prescribe administer perform undergo underwent present experience develop suffer complain
    diagnose diagnosis history symptom cause lead led result followed likely initially later
    subsequently eventually finally respectively well however therefore`)
    .filter(isWord)
    .map(({ stem }) => stem),
);

/** The words of an item that the narrative has as initials, or whose initials it spells out. */
function abbreviations(answer: string, item: readonly Term[], scene: Scene): Word[] {
  const { initials, capitals } = lettersOf(scene);
  const words = item.filter(isWord);
  const spelledOut = words.filter(({ start, end }) => {
    const written = answer.slice(start, end);
    return /^[A-Z]{2,6}$/.test(written) && initials.includes(written.toLowerCase());
  });
  const runs = words.flatMap((_, at) => [2, 3, 4, 5].map((length) => words.slice(at, at + length)));
  return [...spelledOut, ...runs.filter((run) => capitals.has(initialsOf(run))).flat()];
}

const lettersOf = perScene(({ narrative }) => {
  const words = glossaryOf(narrative).terms.filter(isWord);
  const written = words.map((word) => narrative.slice(word));
  return {
    // A space where a phrase ends, so that no abbreviation is read across it.
    initials: words.map((it) => (it.after === "filler" ? "" : " ") + initialsOf([it])).join(""),
    capitals: new Set(
      written.filter((it) => /^[A-Z]{2,5}$/.test(it)).map((it) => it.toLowerCase()),
    ),
  };
});

function initialsOf(words: readonly Word[]): string {
  return words.map(({ stem }) => stem.charAt(0)).join("");
}

function runsOf(item: readonly Term[], holds: (term: Term) => boolean): Span[] {
  const runs: Term[][] = [[]];
  for (const term of item) {
    if (holds(term)) runs.at(-1)?.push(term);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 0).map(hull);
}

/** The cue that denies an item, if the narrative denies it wherever it has all of its words. */
function denial(item: readonly Term[], narrative: Narrative): { item: Span; cue: Span }[] {
  const facts = item.filter((term) => !isWord(term) || !FRAMING.has(term.stem));
  const { passages, share } = findPassages(narrative, facts);
  if (share < 1) return [];
  const { terms } = glossaryOf(narrative);
  let first: AssertionCue | undefined;
  for (const passage of passages) {
    const span = hull(terms.slice(passage.first, passage.last + 1));
    const negation = readAt(narrative, span).cues.find(({ kind }) => kind === "negated");
    if (!negation) return [];
    first ??= negation;
  }
  return first ? [{ item: hull(facts), cue: first.cue }] : [];
}
