import { count } from "../documents/wording";
import type { Problem } from "../problem";
import { bytesAt, type Unsaved } from "./bytes";
import { isObject } from "./json/parse";
import type { Position } from "./json/split";
import { parseSlice, readJsonRecords } from "./json/values";
import { Narratives } from "./narratives";
import { hasCandidateList } from "./native/dialect";
import { listNames } from "./native/fields";
import { readNativeRecord } from "./native/read";
import type { Report, SourceRecord } from "./record";

export interface ReadOptions {
  /** Tables of narratives by id, for records that have no text. */
  readonly narratives: readonly string[];
  readonly report: Report;
  readonly unsaved?: Unsaved;
}

/** A file of something else altogether would otherwise get a message for every line. */
const MESSAGES_FOR_AN_UNREADABLE_FILE = 10;

/** Streams a file's documents. What cannot be read is reported, and the rest still comes. */
export async function* readRecords(
  file: string,
  options: ReadOptions,
): AsyncGenerator<SourceRecord> {
  const held: Problem[] = [];
  const hold: Report = (problem) => held.push(problem);
  const narratives = new Narratives(options.narratives, hold, options.unsaved);
  const seen = { documents: 0, lists: false, fields: [] as string[] };
  for await (const json of readJsonRecords(file, options.unsaved)) {
    if ("problem" in json) {
      hold(json.problem);
      continue;
    }
    if (isObject(json.value) && !seen.lists) {
      seen.lists = hasCandidateList(json.value);
      seen.fields = Object.keys(json.value);
    }
    const record = await readNativeRecord(json, narratives, hold);
    if (!record) continue;
    seen.documents++;
    held.splice(0).forEach(options.report);
    yield record;
  }
  const unlisted = seen.documents > 0 ? [] : held.splice(MESSAGES_FOR_AN_UNREADABLE_FILE);
  if (unlisted.length > 0) {
    hold({ file, message: `${count(unlisted.length, "more problem")}, and no readable document.` });
  }
  if (!seen.lists && seen.fields.length > 0) {
    const found = listNames(seen.fields);
    hold({
      file,
      message: `no record has "entities", "relations" or "questions". Found ${found}.`,
    });
  }
  held.forEach(options.report);
}

/** One document again, from where `readRecords` found it in the same version of the file. */
export async function readRecordAt(
  file: string,
  position: Position,
  { narratives, report, unsaved }: ReadOptions,
): Promise<SourceRecord | undefined> {
  const json = parseSlice(file, { position, bytes: await bytesAt(file, position, unsaved) });
  if ("problem" in json) return undefined;
  return readNativeRecord(json, new Narratives(narratives, report, unsaved), report);
}

const RECORDS_TO_SNIFF = 1000;
const CANDIDATE_LIST = /"(entities|relations|questions|ner)"\s*:\s*\[/;

/** Whether a JSON file is one of extractions, even a broken one, and not some other program's. */
export async function holdsExtractions(file: string): Promise<boolean> {
  let records = 0;
  for await (const record of readJsonRecords(file)) {
    const holds =
      "problem" in record
        ? CANDIDATE_LIST.test(record.json)
        : isObject(record.value) && hasCandidateList(record.value);
    if (holds || ++records === RECORDS_TO_SNIFF) return holds;
  }
  return false;
}
