import { parseJson, type JsonError } from "../json/parse";
import { CLOSES, endOfThinking, OPENS } from "./thinking";

/** A stretch of a reply that is JSON, or is meant to be. */
export interface Block {
  readonly start: number;
  readonly end: number;
  /** The prose between it and the block or the thinking before it. */
  readonly lead: string;
  readonly value?: unknown;
  readonly error?: JsonError;
  /** Whether it stops with brackets still open. */
  readonly isOpen: boolean;
}

export interface Blocks {
  readonly blocks: readonly Block[];
  /** The prose after the last block. */
  readonly rest: string;
  readonly thinking: "none" | "ended" | "unended";
}

const JSON_OPENS = String.raw`\{\s*(?:["'}]|//|\w+\s*:|$)|\[\s*(?:["'{\]]|\[\s*["'\d]|//|$)`;

/** The JSON in a reply, be it in code fences or amid prose, without any that the model only thought. */
export function blocksIn(text: string): Blocks {
  const next = new RegExp(`(${OPENS})|(${CLOSES})|${JSON_OPENS}`, "gi");
  let blocks: Block[] = [];
  let thinking: Blocks["thinking"] = "none";
  let from = 0;
  for (let match = next.exec(text); match; match = next.exec(text)) {
    const [, opens, closes] = match;
    if (opens) {
      const end = endOfThinking(text, match.index);
      if (end === undefined) return { blocks, rest: "", thinking: "unended" };
      [from, thinking] = [end, "ended"];
    } else if (closes) {
      // Some chat templates put the opening tag in the prompt.
      [blocks, from, thinking] = [[], next.lastIndex, "ended"];
    } else {
      const block = blockAt(text, match.index, text.slice(from, match.index));
      blocks.push(block);
      from = block.end;
    }
    next.lastIndex = from;
  }
  return { blocks, rest: text.slice(from), thinking };
}

function blockAt(text: string, start: number, lead: string): Block {
  const { end, isOpen } = endOfBrackets(text, start);
  const json = text.slice(start, end);
  const parsed = parseJson(json);
  const read = "error" in parsed && !isOpen ? parseJson(fromPython(json)) : parsed;
  if ("value" in read) return { start, end, lead, isOpen, value: read.value };
  // A draft that breaks off inside a string would hide the tag that ends the thinking.
  const tag = json.search(new RegExp(CLOSES, "i"));
  const error = "error" in parsed ? parsed.error : read.error;
  return { start, end: tag > 0 ? start + tag : end, lead, isOpen, error };
}

/** Where the bracket at `start` closes or, if it never does, where its fence or the text ends. */
function endOfBrackets(text: string, start: number): { end: number; isOpen: boolean } {
  let depth = 0;
  let quotation: string | undefined;
  let previous = "";
  for (let index = start; index < text.length; index++) {
    const character = text.charAt(index);
    if (quotation) {
      if (character === "\\") index++;
      else if (character === quotation || character === "\n") quotation = undefined;
      continue;
    }
    if (character === '"' || (character === "'" && "[{(,:".includes(previous)))
      quotation = character;
    else if (character === "{" || character === "[") depth++;
    else if ((character === "}" || character === "]") && --depth === 0)
      return { end: index + 1, isOpen: false };
    else if (text.startsWith("```", index)) return { end: index, isOpen: true };
    if (character > " ") previous = character;
  }
  return { end: text.length, isOpen: true };
}

const PYTHON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|'([^'\\]*(?:\\.[^'\\]*)*)'|True|False|None|[()]/g;
const FROM_PYTHON: Partial<Record<string, string>> = {
  True: "true",
  False: "false",
  None: "null",
  "(": "[",
  ")": "]",
  "\\'": "'",
  '"': '\\"',
  "\\x": "\\u00",
};

/** pandas saves a list in a cell as Python prints it. */
function fromPython(literal: string): string {
  const respell = (token: string): string => FROM_PYTHON[token] ?? token;
  return literal.replace(PYTHON_TOKEN, (token, inside?: string) =>
    inside === undefined ? respell(token) : `"${inside.replace(/\\.|"/g, respell)}"`,
  );
}
