const TAGS = "think thinking thought reasoning reflection scratchpad analysis seed:think";

/** How models and their runners open and close what is only thought. */
const MARKS: readonly { readonly opens: string; readonly closes: string }[] = [
  ...TAGS.split(" ").map((tag) => ({ opens: `<${tag}>`, closes: `</${tag}>` })),
  { opens: String.raw`\[THINK\]`, closes: String.raw`\[/THINK\]` },
  { opens: "<unused94>", closes: "<unused95>" },
  { opens: String.raw`<\|channel>thought`, closes: String.raw`<channel\|>` },
  { opens: String.raw`<\|channel\|>analysis`, closes: String.raw`<\|channel\|>final` },
  // The same channels, decoded without their special tokens.
  { opens: "^(?:assistant)?analysis(?=[a-z]{2})", closes: "assistantfinal" },
  { opens: String.raw`<\|begin_of_thought\|>`, closes: String.raw`<\|end_of_thought\|>` },
  { opens: String.raw`<\|START_THINKING\|>`, closes: String.raw`<\|END_THINKING\|>` },
  { opens: String.raw`^Thinking\.\.\.(?=\r?\n)`, closes: String.raw`\.\.\.done thinking\.` },
];
const FENCE = "```(?:think|thinking|thought|reasoning)\\b";

export const OPENS = [...MARKS.map(({ opens }) => opens), FENCE].join("|");
export const CLOSES = MARKS.map(({ closes }) => closes).join("|");
export const THINKING_TAG = new RegExp(`${OPENS}|${CLOSES}`, "i");

/** The text with spaces for what was only thought, so that all else keeps its place. */
export function withoutThinking(text: string): string {
  const next = new RegExp(`(${OPENS})|${CLOSES}`, "gi");
  const blank = (part: string): string => part.replace(/[^\r\n]/g, " ");
  let kept = "";
  let from = 0;
  for (let match = next.exec(text); match; match = next.exec(text)) {
    const start = match[1] ? match.index : from;
    const end = match[1] ? (endOfThinking(text, start) ?? text.length) : next.lastIndex;
    kept += text.slice(from, start) + blank(text.slice(start, end));
    next.lastIndex = from = end;
  }
  return kept + text.slice(from);
}

/** Where thinking that opens at `start` ends, if it does. A mark of another kind does not end it. */
export function endOfThinking(text: string, start: number): number | undefined {
  const opening = text.slice(start, start + 40);
  const mark = MARKS.find(({ opens }) => new RegExp(opens, "iy").test(opening));
  const end = new RegExp(mark?.closes ?? "```", "gi");
  end.lastIndex = start + 1;
  return end.test(text) ? end.lastIndex : undefined;
}
