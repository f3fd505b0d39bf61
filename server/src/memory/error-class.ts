const NEGATION =
  /\b(no|not|denies|denied|without|absent|negative for|ruled out|r\/o|never|none|resolved|free of)\b/;
const WORD = /[a-z]{3,}/g;
const NUMBER = /\d(?:[\d.,/:%-]*\d)?/g;

export type ErrorClass = "unsupported" | "contradicted" | "over_specified";

/** How a failed answer departs from its context, by the published rule. */
export function classifyError(answerText: string, contextText: string): ErrorClass {
  const [answer, context] = [answerText.toLowerCase(), contextText.toLowerCase()];
  const words = shared(WORD, answer, context);
  const overlap = words.all === 0 ? 0 : words.found / words.all;
  if (overlap < 0.15) return "unsupported";
  if (overlap >= 0.3 && NEGATION.test(answer) !== NEGATION.test(context)) return "contradicted";
  const numbers = shared(NUMBER, answer, context);
  return numbers.all > 0 && numbers.found === 0 ? "over_specified" : "unsupported";
}

function shared(term: RegExp, answer: string, context: string): { all: number; found: number } {
  const terms = new Set(answer.match(term));
  const known = new Set(context.match(term));
  return { all: terms.size, found: [...terms].filter((each) => known.has(each)).length };
}
