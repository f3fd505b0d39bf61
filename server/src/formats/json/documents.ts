import { KINDS, PLURALS } from "../../documents/document";
import { bytesAt, headOf } from "../bytes";
import { decodeText } from "../encoding";
import {
  draftOf,
  MAIN_FIELDS,
  NOWHERE,
  type Context,
  type Draft,
  type Format,
  type Locator,
} from "../format";
import { dialectOf, fieldsOf, hasCandidateList, type Dialect } from "../native/dialect";
import { show } from "../native/fields";
import type { Fields } from "../native/mapping";
import { pathTo } from "../native/spellings";
import type { Count } from "../tally";
import { toolOf } from "../tools/tools";
import { onlyFenced, onlyListsNamed, type Mask } from "./masks";
import {
  isObject,
  parseJson,
  parseOpening,
  replaceInexactNumbers,
  valueAt,
  type JsonObject,
  type JsonPath,
} from "./parse";
import { Splitter } from "./split";
import { JsonTree } from "./tree";
import {
  parseSlice,
  problemIn,
  readJsonRecords,
  type BrokenRecord,
  type JsonRecord,
} from "./values";

/** JSON with a document in each record: the native format, anyone's own, and each tool's. */
export const jsonDocuments: Format = {
  async *drafts(file, context) {
    for await (const record of await recordsIn(file, context)) {
      if ("problem" in record) context.report(record.problem);
      else yield draftFrom(record, context);
    }
  },
  async draftAt(file, position, context) {
    const bytes = await bytesAt(file, position, context.unsaved);
    const record = parseSlice(file, { position, bytes });
    return "problem" in record ? undefined : draftFrom(record, context);
  },
};

/** Whether a record is surely one of extractions, and not some other program's. */
export function isDocument(value: unknown, fields: Fields): boolean {
  if (!isObject(value)) return false;
  if (toolOf(value, fields) || KINDS.some((kind) => PLURALS[kind] in value)) return true;
  const dialect = dialectOf(value, fields);
  if (!hasCandidateList(value, dialect)) return false;
  // A list named `mentions` or `triples` may be anything, unless its items agree.
  return (
    typeof dialect.rename(value, "document").text === "string" ||
    KINDS.some((kind) => {
      const first = valueAt(value, [...dialect.listPath(value, kind), 0]);
      const item = isObject(first) ? fieldsOf(first, kind, dialect) : undefined;
      return item?.type ? (item.text ?? item.head) : item?.question && item.answer;
    })
  );
}

/** The records of a JSON file, out of any code fence or any envelope that holds them all. */
export async function recordsIn(
  file: string,
  { fields, unsaved, from }: Pick<Context, "fields" | "unsaved" | "from">,
  isWanted = (value: unknown): boolean => isDocument(value, fields),
): Promise<AsyncIterable<JsonRecord | BrokenRecord>> {
  const head = await headOf(file, unsaved);
  const fences = (): Mask => (isChat(head) ? onlyFenced() : (chunk) => chunk);
  const key = envelopeKey(firstValue(fences()(head)), isWanted);
  if (from && key === undefined && !isChat(head)) {
    const isInList = /^\s*\[/.test(head.toString("latin1", 0, 1000));
    return readJsonRecords(file, unsaved, undefined, { ...from, isInList });
  }
  const [outer, inner] = [fences(), key === undefined ? undefined : onlyListsNamed(key)];
  return readJsonRecords(file, unsaved, (chunk) => inner?.(outer(chunk)) ?? outer(chunk));
}

/** Whether a file is prose with JSON in a code fence. */
export function isChat(head: Buffer): boolean {
  if (/^\s*[[{]/.test(head.toString("latin1", 0, 1000))) return false;
  return /^[ \t]*```\w*\s*[\r\n]\s*[[{]/m.test(head.toString("latin1"));
}

function firstValue(head: Buffer): unknown {
  const splitter = new Splitter(false);
  // A little at a time, since the first record is usually short.
  for (let at = 0; at < head.length; at += 4096) {
    const [first] = splitter.push(head.subarray(at, at + 4096));
    if (!first) continue;
    const parsed = parseJson(decodeText(first.bytes));
    return "value" in parsed ? parsed.value : parseOpening(first.bytes.toString());
  }
  return parseOpening(splitter.end()[0]?.bytes.toString() ?? "");
}

function envelopeKey(value: unknown, isWanted: (value: unknown) => boolean): string | undefined {
  if (!isObject(value) || isWanted(value)) return undefined;
  if (isObject(valueAt(value, ["projects", 0]))) return "documents";
  return Object.keys(value).find((key) => {
    const list = value[key];
    const isWhole = (item: unknown): boolean => isWanted(item) && !isRule(item);
    return Array.isArray(list) && list.slice(0, 20).some(isWhole);
  });
}

/** An ontology's pairs have `relations` too, which are names. */
function isRule(item: unknown): boolean {
  return typeof valueAt(item, ["relations", 0]) === "string";
}

export function locatorIn(record: JsonRecord): Locator<JsonPath> {
  let tree: JsonTree | undefined;
  const treeOf = (): JsonTree => (tree ??= new JsonTree(record.json));
  return {
    position: record.position,
    spanAt: (path) => treeOf().spanAt(path),
    problemAt: (path, message) => problemIn(record, treeOf().nearest(path ?? []), message),
  };
}

function draftFrom(record: JsonRecord, { fields, report, skip }: Context): Draft {
  const { position, json } = record;
  const locator = locatorIn(record);
  const value = isObject(record.value) ? withExactIds(json, record.value) : undefined;
  const tool = value && toolOf(value, fields);
  if (tool) {
    const complain = (path: JsonPath, message: string): void =>
      report(locator.problemAt(path, message));
    const translation = tool.translate(value, { complain, skip, fields });
    const idPath = fields.id === undefined ? undefined : pathTo(value, fields.id);
    const header = { ...translation.header, ...(idPath && { id: valueAt(value, idPath) }) };
    return draftOf({ ...translation, header }, locator);
  }
  const dialect = dialectOf(value ?? {}, fields);
  if (value) countOtherLists(value, dialect, skip);
  return {
    position,
    json,
    value: value ?? record.value,
    dialect,
    isNarrativeGuessed: value && !("text" in value) && !(fields.text && pathTo(value, fields.text)),
    problemAt: locator.problemAt,
    writtenAt(path, kind) {
      const item = valueAt(value, path);
      const field = isObject(item) ? dialect.pathOf(item, kind, MAIN_FIELDS[kind]) : undefined;
      const whole = locator.spanAt(path) ?? NOWHERE;
      return { whole, main: (field && locator.spanAt([...path, ...field])) ?? whole };
    },
  };
}

const NATIVE_LISTS = new Set<string>(Object.values(PLURALS));

/** A list of objects under a name of its own may be candidates that would go unchecked. */
function countOtherLists(record: JsonObject, dialect: Dialect, skip: Count): void {
  for (const [key, list] of Object.entries(record)) {
    if (NATIVE_LISTS.has(key) || !Array.isArray(list) || !isObject(list[0])) continue;
    if (KINDS.some((kind) => dialect.listPath(record, kind)[0] === key)) continue;
    skip([`item of ${show(key)}`, `items of ${show(key)}`], list.length);
  }
}

/** An id of 17 digits or more is rounded by `JSON.parse`, and could become another document's. */
export function withExactIds(json: string, value: JsonObject): JsonObject {
  const isRounded = (it: unknown): boolean =>
    typeof it === "number" && Math.abs(it) > Number.MAX_SAFE_INTEGER;
  if (!Object.values(value).some(isRounded)) return value;
  const quoteLong = (written: string): string =>
    /^-?\d{16,}$/.test(written) ? `"${written}"` : written;
  const exact = parseJson(replaceInexactNumbers(json, quoteLong));
  return "value" in exact && isObject(exact.value) ? exact.value : value;
}
