import { parse, printParseErrorCode, type ParseError } from "jsonc-parser";
import { quote } from "../../documents/wording";

export type JsonObject = Record<string, unknown>;
export type JsonPath = readonly (string | number)[];

export type Parsed = { readonly value: unknown } | { readonly error: JsonError };

export interface JsonError {
  /** An index into the text. */
  readonly offset: number;
  readonly message: string;
}

/** JSON as people and their programs write it: with comments, trailing commas and Python's NaN. */
export function parseJson(text: string): Parsed {
  try {
    return { value: JSON.parse(text) };
  } catch {
    return parseLeniently(text);
  }
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function valueAt(root: unknown, path: JsonPath): unknown {
  return path.reduce<unknown>(
    (value, key) => (typeof value === "object" && value ? Reflect.get(value, key) : undefined),
    root,
  );
}

/** As much as can be made of the start of a JSON text. */
export function parseOpening(text: string): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

const STRING_OR_NUMBER = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|(NaN|-?Infinity|-?\d[\d.eE+-]*)/g;

/** Rewrites each number that JavaScript would not write back as it stands, such as a long id. */
export function replaceInexactNumbers(text: string, replace: (written: string) => string): string {
  return text.replace(STRING_OR_NUMBER, (whole, number?: string) =>
    number === undefined || JSON.stringify(Number(number)) === number ? whole : replace(number),
  );
}

/** The same text, with an empty string of equal length for each NaN and Infinity. */
export function blankNonFinite(text: string): string {
  return replaceInexactNumbers(text, (written) =>
    /N|I/.test(written) ? '""'.padEnd(written.length) : written,
  );
}

/** The line and column of an index into a text, from 1. */
export function lineAndColumn(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: "expected a field name in double quotes",
  ValueExpected: "expected a value",
  ColonExpected: "expected a colon",
  CommaExpected: "expected a comma",
  CloseBraceExpected: "expected a closing }",
  CloseBracketExpected: "expected a closing ]",
  EndOfFileExpected: "expected the record to end",
  UnexpectedEndOfString: "a quotation mark is never closed",
  InvalidEscapeCharacter: "a backslash must be doubled",
  InvalidCharacter: "a tab or another control character must be escaped",
};

function parseLeniently(text: string): Parsed {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(blankNonFinite(text), errors, { allowTrailingComma: true });
  } catch {
    return { error: { offset: 0, message: "not valid JSON: it is nested too deeply." } };
  }
  const [first] = errors;
  if (!first) return { value };
  const found = text.slice(first.offset, first.offset + 200);
  const cause = CAUSES[printParseErrorCode(first.error)] ?? "unexpected text";
  const where = found.trim()
    ? `at ${quote(found, 30)}`
    : "where the record ends. Was it cut short?";
  const offset = Math.min(first.offset, text.trimEnd().length);
  return { error: { offset, message: `not valid JSON: ${cause} ${where}` } };
}
