import fs from "node:fs";
import { UserError } from "../problem";
import { BRAT_OPENING } from "./brat";
import { headOf, type Unsaved } from "./bytes";
import { isChat, isDocument, recordsIn } from "./json/documents";
import { isObject } from "./json/parse";
import { textFileBeside } from "./narratives";
import type { Fields } from "./native/mapping";
import { PUBTATOR_OPENING } from "./pubtator";
import type { Layout } from "./record";
import { columnsOf, type Columns } from "./table/columns";
import { columnsIn } from "./table/read-csv";

export interface Detected {
  readonly layout: Layout;
  /** Whether the file surely holds extractions, even broken ones, and is not some other program's. */
  readonly isSure: boolean;
}

/** What a file holds, by its content. Its name counts only where the content says nothing. */
export async function detect(file: string, fields: Fields, unsaved?: Unsaved): Promise<Detected> {
  const head = await headOf(file, unsaved);
  const opening = head.toString("latin1", 0, 16_384);
  const refusal = UNREADABLE.find(([pattern]) => pattern.test(opening))?.[1];
  if (refusal) throw UserError.at({ file, message: refusal });
  const hasText = (): boolean =>
    textFileBeside(file) !== file && fs.existsSync(textFileBeside(file));
  if (/^\s*(\{|\[\s*[[{\]"/]|\/\/)/.test(opening))
    return detectJson(file, fields, hasText, unsaved);
  if (PUBTATOR_OPENING.test(opening)) return { layout: "pubtator", isSure: true };
  if (BRAT_OPENING.test(opening)) return { layout: "brat", isSure: true };
  if (/\.ann$/i.test(file)) return { layout: "brat", isSure: hasText() };
  const isJson = /\.(jsonl?|ndjson)$/i.test(file);
  const isTable = /\.(csv|tsv|tab)$/i.test(file);
  if (isChat(head) && !isTable) return detectJson(file, fields, hasText, unsaved);
  const columns =
    /^\s*$/.test(opening) || /^\s*\{"/m.test(opening) ? undefined : columnsIn(head, fields);
  if (columns) return { layout: "csv", isSure: columns.isSure || (isTable && hasText()) };
  return isJson ? detectJson(file, fields, hasText, unsaved) : { layout: "csv", isSure: false };
}

const UNREADABLE: readonly [RegExp, string][] = [
  [/^PK\p{Cc}{2}/u, "this is a workbook or an archive. Save it as CSV, or unpack it."],
  [/^\xd0\xcf\p{Cc}\xe0/u, "this is a workbook. Save it as CSV."],
  [/^\p{Cc}\x8b/u, "this file is compressed. Unpack it."],
  [/^\s*<[?!a-z]/i, "this is XML or HTML. Export it as JSON."],
];

const RECORDS_TO_SNIFF = 1000;
const CANDIDATE_LIST = /"(entities|relations|questions|ner|extractions)"\s*:\s*\[/;

async function detectJson(
  file: string,
  fields: Fields,
  hasText: () => boolean,
  unsaved?: Unsaved,
): Promise<Detected> {
  let rows: Columns | undefined;
  let records = 0;
  for await (const record of await recordsIn(file, { fields, unsaved })) {
    const holds =
      "problem" in record ? CANDIDATE_LIST.test(record.json) : isDocument(record.value, fields);
    if (holds) return { layout: "json", isSure: true };
    if ("value" in record && isObject(record.value))
      rows ??= columnsOf(Object.keys(record.value), fields);
    if (++records === RECORDS_TO_SNIFF) break;
  }
  // `{"id", "text", "label"}` is more often a labelled document than a mention.
  const isRows = rows && (rows.isSure || hasText() || (rows.id !== undefined && rows.id !== "id"));
  return isRows
    ? { layout: "json-rows", isSure: rows?.isSure === true || hasText() }
    : { layout: "json", isSure: false };
}

/** Whether a file is one of extractions, even a broken one, and not some other program's. */
export async function holdsExtractions(file: string, fields: Fields = {}): Promise<boolean> {
  return (await detect(file, fields).catch(() => undefined))?.isSure ?? false;
}
