import path from "node:path";
import { describeCounting } from "../../documents/counting";
import { KINDS, type Counting } from "../../documents/document";
import { narrativeHash } from "../../documents/identity";
import { either } from "../../documents/wording";
import type { Draft } from "../format";
import { isObject, valueAt, type JsonPath } from "../json/parse";
import { tooManyCandidates } from "../limits";
import { stemOf, type Narratives } from "../narratives";
import type { Layout, Report, SourceRecord } from "../record";
import { readCandidates } from "./candidates";
import { listNames, readFields, show } from "./fields";
import { describeGaps } from "./gaps";
import { headerSchema } from "./schema";

/** LangExtract makes up such an id for every run, so it says nothing about the document. */
const RANDOM_ID = /^doc_[0-9a-f]{8}$/;

export interface Reading {
  readonly file: string;
  readonly layout: Layout;
  readonly narratives: Narratives;
  readonly report: Report;
}

/** The document in a draft. Each unreadable candidate is reported, and the others load. */
export async function readDraft(
  draft: Draft,
  { file, layout, narratives, report }: Reading,
): Promise<SourceRecord | undefined> {
  const { value, json, dialect, position, unit } = draft;
  const reportAt = (at: JsonPath, message: string): void => report(draft.problemAt(at, message));
  const notice = (message: string): void =>
    report({ ...draft.problemAt([], message), isNotice: true });
  if (!isObject(value)) {
    reportAt([], `expected a document in braces, but found ${show(value)}.`);
    return undefined;
  }
  const lists = KINDS.map((kind) => valueAt(value, dialect.listPath(value, kind)));
  const refusal = tooManyCandidates(
    lists.filter(Array.isArray).reduce((sum, list) => sum + list.length, 0),
  );
  if (refusal) {
    report({ file, line: position.line, message: refusal });
    return undefined;
  }
  const header = readFields(
    headerSchema,
    dialect.rename(value, "document"),
    (message, field = "") => reportAt([field], `the document ${message}`),
  );
  const given = header?.id?.trim() ? header.id : undefined;
  const beside =
    header?.text && !draft.isNarrativeGuessed ? undefined : await narratives.find(file, given);
  const text = beside?.text ?? header?.text;
  if (text === undefined) {
    const keys = Object.keys(value).filter((key) => value[key] !== null);
    reportAt([], withoutNarrative({ file, layout, narratives, report }, given, keys));
    return undefined;
  }
  const named = given === undefined || RANDOM_ID.test(given) ? undefined : given;
  const id = named ?? narrativeHash(text).slice(0, 12);
  const title = named ?? (position.standsAlone ? stemOf(file) : id);
  const doubt = (taken: Counting): void =>
    notice(
      `the spans have no words, so it cannot be told how their offsets count. They are taken to ${describeCounting(taken)}.`,
    );
  const { candidates, paths } = readCandidates(value, dialect, { text, unit, doubt }, reportAt);
  if (candidates.length > 0 && !/\S/.test(text)) {
    const where = beside ? ` in ${path.basename(beside.file)}` : "";
    notice(`the narrative${where} is empty, so no candidate can be found in it.`);
  }
  const gaps = describeGaps(value);
  if (gaps) notice(`the document ${show(title)} is incomplete: ${gaps}.`);
  return {
    file,
    position: { layout, ...position },
    document: { id, title, text, hadByteOrderMark: beside?.hadByteOrderMark, gaps, candidates },
    json,
    dialect,
    paths,
    writtenAt: (index) =>
      draft.writtenAt(paths[index] ?? [], candidates[index]?.claim.kind ?? "entity"),
    startOf: (index) => draft.problemAt(paths[index] ?? [], ""),
    narrativeFile: beside?.file,
  };
}

function withoutNarrative(
  { file, layout, narratives: { shelves } }: Reading,
  id: string | undefined,
  keys: string[],
): string {
  if (id !== undefined && shelves.length > 0) {
    const names = either(shelves.map((shelf) => path.basename(shelf)));
    return `the document has no text, and no narrative in ${names} has the id ${show(id)}.`;
  }
  const elsewhere = `save the narrative as ${stemOf(file)}.txt, or name a table or a folder under "narratives" in overread.json.`;
  if (layout === "json") {
    const found = listNames(keys) || "no fields";
    return `the document has no "text" (found ${found}). Add it, map it under "fields", ${elsewhere}`;
  }
  const column = layout === "brat" ? "" : 'add a "narrative" column, ';
  return `there is no narrative for ${id === undefined ? "these rows" : show(id)}: ${column}${elsewhere}`;
}
