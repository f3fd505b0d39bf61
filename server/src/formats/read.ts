import { CountingVote, describeCounting } from "../documents/counting";
import type { Counting } from "../documents/document";
import { count } from "../documents/wording";
import { causeOf, errorCode, UserError, type Problem } from "../problem";
import { brat } from "./brat";
import type { Unsaved } from "./bytes";
import { detect } from "./detect";
import type { Context, Format } from "./format";
import { jsonDocuments } from "./json/documents";
import { isObject } from "./json/parse";
import { Narratives } from "./narratives";
import { hasCandidateList } from "./native/dialect";
import { listNames } from "./native/fields";
import type { Fields } from "./native/mapping";
import { readDraft } from "./native/read";
import { pubTator } from "./pubtator";
import type { Bookmark, Layout, Report, SourceRecord } from "./record";
import { csvRows } from "./table/read-csv";
import { jsonRows } from "./table/read-json";
import type { Count } from "./tally";

export interface ReadOptions {
  /** Tables and folders of narratives by id, for records that have no text. */
  readonly narratives: readonly string[];
  readonly fields?: Fields;
  readonly report: Report;
  /** Counts what the file holds besides candidates. */
  readonly skip?: Count;
  readonly unsaved?: Unsaved;
  /** Reads only the documents after this one. Earlier problems may be reported again. */
  readonly after?: Bookmark;
}

const FORMATS: Record<Layout, Format> = {
  json: jsonDocuments,
  "json-rows": jsonRows,
  csv: csvRows,
  brat,
  pubtator: pubTator,
};

/** Documents wait until this many mentions or documents have shown how the file counts offsets. */
const LOOK_AHEAD = 100;

/** Streams a file's documents. What cannot be read is reported, and the rest still comes. */
export async function* readRecords(
  file: string,
  options: ReadOptions,
): AsyncGenerator<SourceRecord> {
  const { after } = options;
  if (after) {
    for await (const record of readFile(file, options)) {
      if (record.position.offset > after.offset) yield counted(record, after.counting);
    }
    return;
  }
  const vote = new CountingVote();
  const waiting: SourceRecord[] = [];
  const release = (): SourceRecord[] => waiting.splice(0).map((it) => counted(it, vote.unusual));
  let documents = 0;
  for await (const record of readFile(file, options)) {
    vote.add(record.document);
    waiting.push(record);
    if (++documents < LOOK_AHEAD && vote.tested < LOOK_AHEAD) continue;
    for (const released of release()) yield released;
  }
  yield* release();
  const message = describeVote(vote);
  if (message) options.report({ file, message, isNotice: true });
}

/** One document again, from where `readRecords` found it in the same version of the file. */
export async function readRecordAt(
  file: string,
  position: Bookmark,
  options: ReadOptions,
): Promise<SourceRecord | undefined> {
  const { layout, counting } = position;
  const { report, unsaved } = options;
  const draft = await FORMATS[layout].draftAt(file, position, contextOf(options));
  const narratives = new Narratives(options.narratives, report, unsaved, options.fields);
  const record = draft && (await readDraft(draft, { file, layout, narratives, report }));
  return record && counted(record, counting);
}

/** A file of something else altogether would otherwise get a message for every line. */
const MESSAGES_FOR_AN_UNREADABLE_FILE = 10;

async function* readFile(file: string, options: ReadOptions): AsyncGenerator<SourceRecord> {
  const held: Problem[] = [];
  const report: Report = (problem) => held.push(problem);
  const context = contextOf({ ...options, report });
  const narratives = new Narratives(options.narratives, report, options.unsaved, options.fields);
  const seen = { documents: 0, lists: options.after !== undefined, fields: [] as string[] };
  try {
    const { layout } = await detect(file, context.fields, options.unsaved);
    for await (const draft of FORMATS[layout].drafts(file, context)) {
      if (isObject(draft.value) && !seen.lists) {
        seen.lists = hasCandidateList(draft.value, draft.dialect);
        seen.fields = Object.keys(draft.value);
      }
      const record = await readDraft(draft, { file, layout, narratives, report });
      if (!record) continue;
      seen.documents++;
      held.splice(0).forEach(options.report);
      yield record;
    }
  } catch (error) {
    const problem =
      error instanceof UserError
        ? error.problem
        : errorCode(error) && { file, message: causeOf(error) };
    // Trouble with a table of narratives would recur in every file, so it stops the work.
    if (!problem || problem.file !== file) throw error;
    report(problem);
  }
  const unlisted = seen.documents > 0 ? [] : held.splice(MESSAGES_FOR_AN_UNREADABLE_FILE);
  if (unlisted.length > 0) {
    report({
      file,
      message: `${count(unlisted.length, "more problem")}, and no readable document.`,
    });
  }
  if (!seen.lists && seen.fields.length > 0) {
    const advice =
      'Map them under "fields" in overread.json, or run "overread fields" on this file.';
    report({
      file,
      message: `no record has "entities", "relations" or "questions". Found ${listNames(seen.fields)}. ${advice}`,
    });
  }
  if (seen.documents === 0 && held.length === 0)
    report({ file, message: "this file has no documents." });
  held.forEach(options.report);
}

function contextOf({
  fields = {},
  report,
  skip = () => undefined,
  unsaved,
  after,
}: ReadOptions): Context {
  return { fields, report, skip, unsaved, from: after };
}

function counted(record: SourceRecord, counting: Counting | undefined): SourceRecord {
  if (!counting) return record;
  const { document, position } = record;
  return { ...record, document: { ...document, counting }, position: { ...position, counting } };
}

function describeVote({ unusual, isUntold, fitting, tested }: CountingVote): string | undefined {
  if (unusual) return `its offsets ${describeCounting(unusual)}.`;
  if (!isUntold) return undefined;
  return `it cannot be told how its offsets count: at best they fit ${fitting} of ${count(tested, "mention")} tested. The others are found by their words.`;
}
