import type { Claim, Mention } from "./document";

/** A claim on one line, as lists and messages show it. */
export function describeClaim(claim: Claim): string {
  switch (claim.kind) {
    case "entity":
      return describeMention(claim);
    case "relation":
      return oneLine(`${claim.head.text} —${claim.type}→ ${claim.tail.text}`);
    case "question":
      return oneLine(`${claim.question} → ${claim.answer}`);
  }
}

export function describeMention({ text, type }: Mention): string {
  return oneLine(type ? `${text} (${type})` : text);
}

/** Users' words inside a message: on one line, cut to length, in quotation marks. */
export function quote(text: string, limit = 80): string {
  return `“${shorten(oneLine(text), limit)}”`;
}

/** Without line breaks, or the control characters that a terminal would obey. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ").trim();
}

export function shorten(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/\p{Cs}$/u, "")}…`;
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount.toLocaleString("en")} ${amount === 1 ? one : many}`;
}

export function either(words: readonly string[]): string {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words);
}
