import { parse } from "./parse";
import { lineEndOf, spell, tokenize, unquote, type Line, type Token } from "./tokens";

/** Evens out spaces, quotes and blank lines. A text with a syntax error is left as it is. */
export function format(text: string): string {
  if (parse(text).errors.length > 0) return text;
  const lines = tokenize(text).map(formatLine);
  const kept = lines.filter((line, index) => line || lines[index - 1]);
  if (kept.at(-1)) kept.push("");
  return kept.join(lineEndOf(text));
}

function formatLine({ tokens, comment, continues }: Line): string {
  const code = tokens.map((token, index) => {
    const isTight = index === 0 || token.text === "," || token.text === ":";
    return (isTight ? "" : " ") + formatToken(token);
  });
  const parts = [code.join(""), comment?.replace(/^(#+)(?=[^\s#])/, "$1 ")];
  return (continues ? "  " : "") + parts.filter(Boolean).join("  ");
}

function formatToken(token: Token): string {
  return token.kind === "quoted" ? spell(unquote(token) ?? "") : token.text;
}
