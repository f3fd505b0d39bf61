import {
  findNodeAtLocation,
  getNodeValue,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import type { z } from "zod";
import { UserError } from "../../problem";
import { decodeText } from "../encoding";

/** A plan or settings file. Comments and trailing commas are allowed, as people write these. */
export function parseJsonFile<Value>(bytes: Buffer, file: string, schema: z.ZodType<Value>): Value {
  const text = decodeText(bytes);
  const failure = (offset: number, message: string): UserError =>
    UserError.at({ file, line: text.slice(0, offset).split("\n").length, message });

  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) throw failure(error.offset, `this is not JSON: ${printParseErrorCode(error.error)}.`);
  if (!tree) throw failure(0, "the file is empty.");

  const result = schema.safeParse(getNodeValue(tree));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = issue?.path.filter((key) => typeof key !== "symbol") ?? [];
  const node = findNodeAtLocation(tree, path) ?? findNodeAtLocation(tree, path.slice(0, -1));
  const where = path.length > 0 ? `${path.join(".")}: ` : "";
  throw failure(node?.offset ?? 0, `${where}${issue?.message ?? "not valid"}.`);
}

export function formatJsonFile(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
