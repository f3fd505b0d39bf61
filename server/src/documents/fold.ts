import { memoized } from "./memo";

/** Text with case, accents, quotes, dashes, Unicode forms and spacing made uniform. */
export interface Folded {
  readonly text: string;
  /** For each unit of the folded text, where its character begins in the original. */
  readonly origins: readonly number[];
}

export const fold = memoized((text) => foldWithOrigins(text).text);

/**
 * A space survives only between two letters or two digits, so "500mg" and "500 mg" agree, as do
 * tokenised and running text, while "no table" and "notable" stay apart.
 */
export function foldWithOrigins(original: string): Folded {
  const codes: number[] = [];
  const origins: number[] = [];
  let previous: Class = "other";
  let spaced = false;
  for (let index = 0; index < original.length;) {
    const point = original.codePointAt(index) ?? 0;
    for (const { code, kind } of ASCII[point] ?? foldOther(String.fromCodePoint(point))) {
      if (kind === "space") {
        spaced = true;
        continue;
      }
      if (spaced && kind === previous && kind !== "other") {
        codes.push(SPACE);
        origins.push(index);
      }
      codes.push(code);
      origins.push(index);
      previous = kind;
      spaced = false;
    }
    index += point > 0xffff ? 2 : 1;
  }
  return { text: textOf(codes), origins };
}

const SPACE = 0x20;
/** A call takes only so many arguments. */
const CODES_AT_ONCE = 8192;

function textOf(codes: readonly number[]): string {
  let text = "";
  for (let at = 0; at < codes.length; at += CODES_AT_ONCE) {
    text += String.fromCharCode(...codes.slice(at, at + CODES_AT_ONCE));
  }
  return text;
}

type Class = "letter" | "digit" | "space" | "other";

interface Unit {
  readonly code: number;
  readonly kind: Class;
}

const ASCII = Array.from({ length: 0x80 }, (_, code) => foldCharacter(String.fromCharCode(code)));
const foldOther = memoized(foldCharacter);

function foldCharacter(character: string): readonly Unit[] {
  return character
    .replace(/[‘’‚‛′´`ʼ]/u, "'")
    .replace(/[“”„‟″«»]/u, '"')
    .normalize("NFKD")
    .toUpperCase()
    .toLowerCase()
    .replace(/[\u0300-\u036f]|\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/[\p{Dash_Punctuation}−]/u, "-")
    .replace("⁄", "/")
    .split("")
    .map((unit) => ({ code: unit.charCodeAt(0), kind: classOf(unit) }));
}

function classOf(unit: string): Class {
  if (/\s/u.test(unit)) return "space";
  if (/\p{N}/u.test(unit)) return "digit";
  return /\p{L}/u.test(unit) ? "letter" : "other";
}
