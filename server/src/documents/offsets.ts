import { mentionsOf, type Document, type Mention } from "./document";
import { fold } from "./fold";
import { countWhile, type Span } from "./span";

/** Where a mention's offsets point in the narrative, or nothing if they lie outside it. */
export type OffsetReader = (mention: Mention) => readonly Span[] | undefined;

/**
 * Offsets should count code points. But JavaScript counts UTF-16 units, and a file's line ends
 * and byte order mark may have changed since it was read. The way of counting that fits the most
 * mentions is taken for the whole document.
 */
export function readOffsets(document: Document): OffsetReader {
  const { text, candidates } = document;
  const given = candidates.flatMap(({ claim }) => mentionsOf(claim)).filter((it) => it.offsets);
  let best = { read: (() => undefined) as OffsetReader, fitting: -1 };
  for (const counting of given.length > 0 ? countings(document) : []) {
    const read = reader(text, counting);
    const fitting = given.filter((mention) => fits(text, read(mention), mention)).length;
    if (fitting > best.fitting) best = { read, fitting };
    if (fitting === given.length) break;
  }
  return best.read;
}

/** Whether these stretches of the narrative spell the mention. */
export function fits(text: string, spans: readonly Span[] | undefined, mention: Mention): boolean {
  if (!spans) return false;
  const pieces = spans.map(({ start, end }) => text.slice(start, end)).join(" ");
  if (pieces === mention.text) return true;
  const written = spans.length > 1 ? mention.text.replace(/\.{3}|…/g, " ") : mention.text;
  return fold(pieces) === fold(written);
}

/** Turns a text's UTF-16 indexes into the code point offsets that files and scripts use. */
export function codePointCounter(text: string): (index: number) => number {
  const wide = Array.from(text.matchAll(/[\u{10000}-\u{10FFFF}]/gu), (match) => match.index);
  return (index) => index - countWhile(wide, (start) => start < index);
}

interface Counting {
  /** What an emoji or another character beyond U+FFFF counts. */
  readonly wide: number;
  /** What a line end counts, if not its own length. */
  readonly lineEnd: number | undefined;
  /** What was counted before the text began. */
  readonly mark: number;
}

function countings({ text, hadByteOrderMark }: Document): Counting[] {
  const marks = [0, ...(hadByteOrderMark ? [1] : []), ...(text.startsWith("\uFEFF") ? [-1] : [])];
  return marks.flatMap((mark) =>
    [undefined, 1, 2].flatMap((lineEnd) => [1, 2].map((wide) => ({ wide, lineEnd, mark }))),
  );
}

function reader(text: string, { wide, lineEnd, mark }: Counting): OffsetReader {
  // From each `offset` on, an index into the text is the offset plus `shift`.
  const steps: { offset: number; shift: number }[] = [];
  let shift = -mark;
  for (const { 0: special, index } of text.matchAll(/\r?\n|[\u{10000}-\u{10FFFF}]/gu)) {
    shift += special.length - (special.endsWith("\n") ? (lineEnd ?? special.length) : wide);
    steps.push({ offset: index + special.length - shift, shift });
  }
  const toIndex = (offset: number): number =>
    offset + (steps[countWhile(steps, (step) => step.offset <= offset) - 1]?.shift ?? -mark);
  return ({ offsets }) => {
    const spans = offsets?.map(({ start, end }) => ({ start: toIndex(start), end: toIndex(end) }));
    const inside = ({ start, end }: Span): boolean =>
      start >= 0 && start < end && end <= text.length;
    return spans?.every(inside) ? spans : undefined;
  };
}
