/** Text with case, accents, quotes, dashes, Unicode forms and spacing made uniform. */
export interface Folded {
  readonly text: string;
  /** For each unit of the folded text, where its character begins in the original. */
  readonly origins: readonly number[];
}

export function fold(text: string): string {
  return foldWithOrigins(text).text;
}

/**
 * A space survives only between two letters or two digits, so "500mg" and "500 mg" agree, as do
 * tokenised and running text, while "no table" and "notable" stay apart.
 */
export function foldWithOrigins(original: string): Folded {
  let text = "";
  const origins: number[] = [];
  let previous: Class = "other";
  let spaced = false;
  let index = 0;
  for (const character of original) {
    for (const { unit, kind } of foldCharacter(character)) {
      if (kind === "space") {
        spaced = true;
        continue;
      }
      if (spaced && kind === previous && kind !== "other") {
        text += " ";
        origins.push(index);
      }
      text += unit;
      origins.push(index);
      previous = kind;
      spaced = false;
    }
    index += character.length;
  }
  return { text, origins };
}

type Class = "letter" | "digit" | "space" | "other";

interface Unit {
  readonly unit: string;
  readonly kind: Class;
}

const foldedCharacters = new Map<string, readonly Unit[]>();

function foldCharacter(character: string): readonly Unit[] {
  let units = foldedCharacters.get(character);
  if (!units) {
    units = character
      .replace(/[‘’‚‛′´`ʼ]/u, "'")
      .replace(/[“”„‟″«»]/u, '"')
      .normalize("NFKD")
      .toUpperCase()
      .toLowerCase()
      .replace(/[\u0300-\u036f]|\p{Default_Ignorable_Code_Point}/gu, "")
      .replace(/[\p{Dash_Punctuation}−]/u, "-")
      .replace("⁄", "/")
      .split("")
      .map((unit) => ({ unit, kind: classOf(unit) }));
    foldedCharacters.set(character, units);
  }
  return units;
}

function classOf(unit: string): Class {
  if (/\s/u.test(unit)) return "space";
  if (/\p{N}/u.test(unit)) return "digit";
  return /\p{L}/u.test(unit) ? "letter" : "other";
}
