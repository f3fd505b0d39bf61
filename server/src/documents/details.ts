import { isComparable, isSameAmount } from "./amounts";
import { glossaryOf } from "./glossary";
import type { Narrative } from "./narrative";
import { findPassages, type Passage } from "./passages";
import { hull, type Span } from "./span";
import { isDetail, isWord, type Detail, type Term } from "./terms";

/** A number, unit or side that the narrative gives differently. */
export interface Change {
  readonly what: "number" | "unit" | "amount" | "side";
  /** Where it is in the words that were compared. */
  readonly written: Span;
  /** What the narrative has instead, each with the passage that holds it. */
  readonly originals: readonly { readonly detail: Span; readonly passage: Span }[];
}

/**
 * Compares the details among some terms with those that the narrative attaches to the same words.
 * A passage must hold `leastShare` of the words, and one that agrees outweighs any that differ.
 */
export function findChanges(
  narrative: Narrative,
  wanted: readonly Term[],
  leastShare: number,
): Change[] {
  const details = wanted.filter(isDetail).slice(0, MOST_DETAILS);
  if (details.length === 0) return [];
  if (!wanted.some(isWord)) return details.flatMap((it) => changeAlone(narrative, it) ?? []);
  const { passages, share } = findPassages(narrative, wanted);
  if (share < leastShare) return [];
  const { terms } = glossaryOf(narrative);
  const sites = passages.map((passage) => siteOf(narrative, passage));
  return details.flatMap((detail) => {
    const stated = sites.flatMap(({ attached, later }) => [...attached, ...later]);
    // The 2 of "type 1 diabetes for 2 years" does not bear out "type 2 diabetes".
    const relevant = stated.filter((other) => competes(detail, other));
    if (isAmong(detail, relevant)) return [];
    const neighbours = neighbouringStems(wanted, detail);
    const originals = sites
      .filter(({ passage }) => isTight(terms, passage, wanted))
      .filter(({ passage }) => neighbours.some((stem) => passage.stems.has(stem)))
      .flatMap(({ passage, attached }) => {
        const shared = attached.filter((other) =>
          details.some((it) => competes(it, other) && agrees(it, other)),
        );
        const rivals = attached.filter((it) => !shared.includes(it) && competes(detail, it));
        const original = rivals.find((it) => hasSameUnit(detail, it)) ?? rivals[0];
        if (!original) return [];
        const words = terms.slice(passage.first, passage.last + 1);
        return [{ detail: original, passage: hull([...words, ...shared, original]) }];
      });
    return describe(detail, originals) ?? [];
  });
}

/** Whether the details that a narrative states bear this one out. */
export function isAmong(detail: Detail, stated: readonly Detail[]): boolean {
  if (stated.some((other) => agrees(detail, other))) return true;
  const has = (side: string): boolean =>
    stated.some((it) => it.kind === "side" && it.side === side);
  return detail.kind === "side" && detail.side === "both" && has("left") && has("right");
}

const MOST_DETAILS = 12;
/** How many terms from a passage its details may lie. */
const REACH = { attached: 6, later: 16 };

/** With no words to go by, only one amount in the whole narrative may be the original. */
function changeAlone(narrative: Narrative, detail: Detail): Change | undefined {
  const { details } = glossaryOf(narrative);
  if (detail.kind !== "amount" || detail.units.length === 0) return undefined;
  if (isAmong(detail, details)) return undefined;
  const rivals = details.filter(
    (it) => it.kind === "amount" && it.units.length > 0 && competes(detail, it),
  );
  const sameNumber = rivals.filter((it) => it.kind === "amount" && it.value === detail.value);
  const [original, another] = sameNumber.length > 0 ? sameNumber : rivals;
  if (!original || another) return undefined;
  return describe(detail, [{ detail: original, passage: original }]);
}

interface Site {
  readonly passage: Passage;
  /** The details in the passage or next to it. */
  readonly attached: readonly Detail[];
  /** Amounts that it was changed to or from: "metformin 500 mg, later raised to 850 mg". */
  readonly later: readonly Detail[];
}

function siteOf(narrative: Narrative, passage: Passage): Site {
  const { terms } = glossaryOf(narrative);
  const { first, last } = passage;
  const inside = terms.slice(first, last + 1);
  const sentence = narrative.sentenceOf(hull(inside));
  const within = ({ start, end }: Span): boolean => start >= sentence.start && end <= sentence.end;
  const run = (from: number, step: 1 | -1): Detail[] => {
    const found: Detail[] = [];
    for (let at = from + step; found.length < REACH.attached; at += step) {
      const [term, previous] = [terms[at], terms[at - step]];
      if (!term || !previous || isWord(term) || !within(term)) break;
      const link = (step > 0 ? term : previous).after;
      // "Left and right knee" and "sodium, 135" go on. "Aspirin and 5 mg of warfarin" does not.
      const goesOn =
        term.kind === previous.kind || (link === "comma" && step > 0 && term.kind === "amount");
      if (link === "stop" || (link !== "filler" && !goesOn)) break;
      found.push(term);
    }
    return found;
  };
  const attached = [...inside.filter(isDetail), ...run(last, 1), ...run(first, -1)];
  const later = terms
    .slice(last + 1, last + 1 + REACH.later)
    .filter(isDetail)
    .filter(({ start }) => CHANGED_TO.test(narrative.text.slice(Math.max(0, start - 6), start)));
  return { passage, attached, later };
}

const CHANGED_TO = /\b(?:to|from|then) $/i;

/** Whether a passage reads as one phrase, and is not pieced together from the items of a list. */
function isTight(terms: readonly Term[], passage: Passage, wanted: readonly Term[]): boolean {
  const own = terms.slice(passage.first, passage.last + 1);
  const breaks = (run: readonly Term[]): number =>
    run.slice(1).filter(({ after }) => after !== "filler").length;
  return own.filter(isWord).length <= passage.stems.size + 2 && breaks(own) <= breaks(wanted);
}

/** The words on either side of a detail, one of which it must be about. */
function neighbouringStems(wanted: readonly Term[], detail: Detail): string[] {
  const index = wanted.indexOf(detail);
  const words = [wanted.slice(0, index).findLast(isWord), wanted.slice(index).find(isWord)];
  return words.flatMap((word) => word?.stem ?? []);
}

function agrees(written: Detail, stated: Detail): boolean {
  if (written.kind === "amount") return stated.kind === "amount" && isSameAmount(written, stated);
  return stated.kind === "side" && (stated.side === written.side || stated.side === "both");
}

function competes(a: Detail, b: Detail): boolean {
  return a.kind === "amount" && b.kind === "amount" ? isComparable(a, b) : a.kind === b.kind;
}

function hasSameUnit(a: Detail, b: Detail): boolean {
  return a.kind === "amount" && b.kind === "amount" && a.units[0] === b.units[0];
}

function describe(
  written: Detail,
  originals: readonly { detail: Detail; passage: Span }[],
): Change | undefined {
  const original = originals[0]?.detail;
  if (!original) return undefined;
  if (written.kind === "side" || original.kind === "side")
    return { what: "side", written, originals };
  if (written.value === original.value) return { what: "unit", written, originals };
  const isBare = written.units.length === 0 || original.units.length === 0;
  return {
    what: isBare || hasSameUnit(written, original) ? "number" : "amount",
    written,
    originals,
  };
}
