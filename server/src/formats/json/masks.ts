/**
 * Takes a file's chunks in turn, and turns what surrounds its records into spaces. Offsets and
 * lines stay as they are, so the records can be cut out and found again like any others.
 */
export type Mask = (chunk: Buffer) => Buffer;

const code = (character: string): number => character.charCodeAt(0);
const [LF, CR, SPACE, QUOTE, BACKSLASH] = [10, 13, 32, code('"'), code("\\")];
const [COLON, BACKTICK] = [code(":"), code("`")];
const [BRACKET, END_BRACKET] = [code("["), code("]")];

/** Leaves only the lists that have this key, such as the `documents` of a BioC collection. */
export function onlyListsNamed(key: string): Mask {
  const wanted = JSON.stringify(key);
  let state: "code" | "string" | "escape" = "code";
  let depth = 0;
  let lastString = "";
  return masking((byte) => {
    const wasInside = depth > 0;
    if (state !== "code") {
      if (!wasInside && lastString.length <= wanted.length) lastString += String.fromCharCode(byte);
      if (byte === LF || (state === "string" && byte === QUOTE)) state = "code";
      else state = state === "string" && byte === BACKSLASH ? "escape" : "string";
    } else if (byte === QUOTE) {
      state = "string";
      lastString = '"';
    } else if (byte > SPACE && byte !== COLON) {
      if (byte === BRACKET && (wasInside || lastString === wanted)) depth++;
      if (byte === END_BRACKET && wasInside) depth--;
      lastString = "";
    }
    return wasInside || depth > 0;
  });
}

/** Leaves only what is inside Markdown's code fences, without the model's chat around them. */
export function onlyFenced(): Mask {
  let isInside = false;
  let line: "blank" | "fence" | "other" = "blank";
  let ticks = 0;
  return masking((byte) => {
    if (byte === LF || byte === CR) [line, ticks] = ["blank", 0];
    else if (line === "blank" && byte > SPACE) line = byte === BACKTICK ? "fence" : "other";
    if (line === "fence" && ticks >= 0) ticks = byte === BACKTICK ? ticks + 1 : -1;
    if (ticks === 3) isInside = !isInside;
    return isInside && line !== "fence";
  });
}

function masking(keeps: (byte: number) => boolean): Mask {
  return (chunk) => {
    const masked = Buffer.from(chunk);
    for (let index = 0; index < masked.length; index++) {
      const byte = masked[index] ?? SPACE;
      if (!keeps(byte) && byte !== LF && byte !== CR) masked[index] = SPACE;
    }
    return masked;
  };
}
