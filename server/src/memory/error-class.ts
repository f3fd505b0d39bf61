const NEGATION =
  /\b(no|not|denies|denied|without|absent|negative for|ruled out|r\/o|never|none|resolved|free of)\b/;
const WORD = /[a-z]{3,}/g;
const NUMBER = /\d(?:[\d.,/:%-]*\d)?/g;

export type ErrorClass = "unsupported" | "contradicted" | "over_specified";

/** What the published rule looks at in a text. */
export interface Terms {
  readonly words: ReadonlySet<string>;
  readonly numbers: ReadonlySet<string>;
  readonly isNegated: boolean;
}

export function termsOf(text: string): Terms {
  const lower = text.toLowerCase();
  return {
    words: new Set(lower.match(WORD)),
    numbers: new Set(lower.match(NUMBER)),
    isNegated: NEGATION.test(lower),
  };
}

/** How a failed answer departs from its context, by the published rule. */
export function classifyError(answer: Terms, context: Terms): ErrorClass {
  const shared = (key: "words" | "numbers"): number =>
    [...answer[key]].filter((term) => context[key].has(term)).length;
  const overlap = answer.words.size === 0 ? 0 : shared("words") / answer.words.size;
  if (overlap < 0.15) return "unsupported";
  if (overlap >= 0.3 && answer.isNegated !== context.isNegated) return "contradicted";
  return answer.numbers.size > 0 && shared("numbers") === 0 ? "over_specified" : "unsupported";
}
