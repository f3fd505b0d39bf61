import colors from "picocolors";
import stringWidth from "string-width";
import { isGuessed } from "../documents/place";
import type { Span } from "../documents/span";
import { describeClaim, oneLine, shorten } from "../documents/wording";
import { describeVotes, DONE } from "../review/wording";
import type { Checked, CheckedDocument } from "../workspace/check";

const PAINT = { allow: colors.dim, downgrade: colors.yellow, block: colors.red };

/** A candidate for the terminal: what and where it is, its findings, and its line of the narrative. */
export function describeChecked({ record }: CheckedDocument, checked: Checked): string {
  const { subject, tier, risk, findings, decision, stale } = checked;
  const { id, verdict } = subject.candidate;
  const facts = [
    `risk ${risk.toFixed(2)}`,
    verdict && `verdict ${verdict}`,
    decision?.isDisputed && "disputed",
    decision && describeVotes(decision),
    stale &&
      `stale: ${stale.entry.reviewer} ${DONE[stale.item.decision]} it before the narrative changed`,
    isGuessed(subject.places) && "position guessed",
  ].filter(Boolean);
  const where = oneLine(`${record.file}:${record.position.line}: ${record.document.title} ${id}`);
  const what = colors.bold(shorten(describeClaim(subject.claim), 160));
  const spans = subject.places.flatMap((place) => place?.spans ?? []);
  const lines = [
    `${where} ${what}`,
    `  ${PAINT[tier](tier)}, ${oneLine(facts.join(", "))}`,
    ...findings.map(({ code, message }) => `  ${colors.cyan(code)}: ${oneLine(message)}`),
    ...excerpts(record.document.text, spans, PAINT[tier]),
  ];
  return `${lines.join("\n")}\n\n`;
}

const WIDTH = 96;

/** The lines that hold the spans, cut to fit a terminal, each with a row of carets below it. */
function excerpts(text: string, spans: readonly Span[], paint: (it: string) => string): string[] {
  const [first, ...rest] = [...spans].sort((a, b) => a.start - b.start);
  if (!first) return [];
  const linesBefore = text.slice(0, first.start).split(/\r\n?|\n/);
  const lineStart = first.start - (linesBefore.at(-1)?.length ?? 0);
  const lineEnd = first.start + text.slice(first.start).search(/[\r\n]|$/);
  const reach = Math.min(lineEnd, first.start + WIDTH);
  const marked = [first, ...rest.filter(({ end }) => end <= reach)];
  const markedEnd = Math.min(reach, Math.max(...marked.map(({ end }) => end)));
  const spare = Math.max(16, (WIDTH - (markedEnd - first.start)) >> 1);
  const start = Math.max(lineStart, first.start - spare);
  const end = Math.min(lineEnd, markedEnd + spare);
  const shown = (to: number): string =>
    (start > lineStart ? "…" : "") +
    text
      .slice(start, to)
      .replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ")
      .replace(/\p{Cs}/gu, "");
  let carets = "";
  for (const span of marked) {
    carets = carets.padEnd(stringWidth(shown(span.start)));
    carets = carets.padEnd(stringWidth(shown(Math.min(span.end, end))), "^");
  }
  return [
    `${colors.dim(`${String(linesBefore.length).padStart(5)} |`)} ${shown(end)}${end < lineEnd ? "…" : ""}`,
    `${colors.dim("      |")} ${paint(carets)}`,
    ...excerpts(
      text,
      rest.filter((span) => !marked.includes(span)),
      paint,
    ),
  ];
}
