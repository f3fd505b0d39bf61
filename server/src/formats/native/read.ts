import { narrativeHash } from "../../documents/identity";
import {
  isObject,
  parseJson,
  replaceInexactNumbers,
  type JsonObject,
  type JsonPath,
} from "../json/parse";
import { JsonTree } from "../json/tree";
import { problemIn, type JsonRecord } from "../json/values";
import { stemOf, type Narratives } from "../narratives";
import type { Report, SourceRecord } from "../record";
import { readCandidates } from "./candidates";
import { dialectOf } from "./dialect";
import { listNames, readFields, show } from "./fields";
import { headerSchema } from "./schema";

/** LangExtract makes up such an id for every run, so it says nothing about the document. */
const RANDOM_ID = /^doc_[0-9a-f]{8}$/;

/** The document in a record. Each unreadable candidate is reported, and the others load. */
export async function readNativeRecord(
  record: JsonRecord,
  narratives: Narratives,
  report: Report,
): Promise<SourceRecord | undefined> {
  const { file, value, position } = record;
  let tree: JsonTree | undefined;
  const reportAt = (path: JsonPath, message: string): void => {
    tree ??= new JsonTree(record.json);
    report(problemIn(record, tree.nearest(path), message));
  };
  if (!isObject(value)) {
    reportAt([], `expected a document in braces, but found ${show(value)}.`);
    return undefined;
  }
  const dialect = dialectOf(value);
  const header = readFields(
    headerSchema,
    dialect.rename(withExactIds(record, value), "document"),
    (message, field = "") => reportAt([field], `the document ${message}`),
  );
  const given = header?.id?.trim() ? header.id : undefined;
  const beside = header?.text ? undefined : await narratives.find(file, given);
  const text = beside?.text ?? header?.text;
  if (text === undefined) {
    const advice = `Add it, save the narrative as ${stemOf(file)}.txt, or name a file under "narratives" in overread.json.`;
    const found = listNames(Object.keys(value)) || "no fields";
    reportAt([], `the document has no "text" (found ${found}). ${advice}`);
    return undefined;
  }
  const named = given === undefined || RANDOM_ID.test(given) ? undefined : given;
  const id = named ?? narrativeHash(text).slice(0, 12);
  const title = named ?? (position.standsAlone ? stemOf(file) : id);
  const { candidates, paths } = readCandidates(value, dialect, reportAt);
  const document = { id, title, text, hadByteOrderMark: beside?.hadByteOrderMark, candidates };
  return { ...record, document, paths, narrativeFile: beside?.file };
}

/** An id of 17 digits or more is rounded by `JSON.parse`, and could become another document's. */
function withExactIds({ json }: JsonRecord, value: JsonObject): JsonObject {
  const id = value.id ?? value.uid;
  if (typeof id !== "number" || Math.abs(id) <= Number.MAX_SAFE_INTEGER) return value;
  const exact = parseJson(replaceInexactNumbers(json, (written) => `"${written}"`));
  return "value" in exact && isObject(exact.value) ? exact.value : value;
}
