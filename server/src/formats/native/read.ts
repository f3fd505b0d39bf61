import { describeCounting } from "../../documents/counting";
import type { Counting } from "../../documents/document";
import { narrativeHash } from "../../documents/identity";
import type { Draft } from "../format";
import { isObject, type JsonPath } from "../json/parse";
import { stemOf, type Narratives } from "../narratives";
import type { Layout, Report, SourceRecord } from "../record";
import { readCandidates } from "./candidates";
import { listNames, readFields, show } from "./fields";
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
  const reportAt = (path: JsonPath, message: string): void =>
    report(draft.problemAt(path, message));
  if (!isObject(value)) {
    reportAt([], `expected a document in braces, but found ${show(value)}.`);
    return undefined;
  }
  const header = readFields(
    headerSchema,
    dialect.rename(value, "document"),
    (message, field = "") => reportAt([field], `the document ${message}`),
  );
  const given = header?.id?.trim() ? header.id : undefined;
  const beside = header?.text ? undefined : await narratives.find(file, given);
  const text = beside?.text ?? header?.text;
  if (text === undefined) {
    reportAt([], withoutNarrative(file, layout, given, Object.keys(value)));
    return undefined;
  }
  const named = given === undefined || RANDOM_ID.test(given) ? undefined : given;
  const id = named ?? narrativeHash(text).slice(0, 12);
  const title = named ?? (position.standsAlone ? stemOf(file) : id);
  const doubt = (taken: Counting): void => {
    const message = `the spans have no words, so it cannot be told how their offsets count. They are taken to ${describeCounting(taken)}.`;
    report({ ...draft.problemAt([], message), isNotice: true });
  };
  const { candidates, paths } = readCandidates(value, dialect, { text, unit, doubt }, reportAt);
  return {
    file,
    position: { ...position, layout },
    document: { id, title, text, hadByteOrderMark: beside?.hadByteOrderMark, candidates },
    json,
    dialect,
    paths,
    writtenAt: (index) =>
      draft.writtenAt(paths[index] ?? [], candidates[index]?.claim.kind ?? "entity"),
    narrativeFile: beside?.file,
  };
}

function withoutNarrative(
  file: string,
  layout: Layout,
  id: string | undefined,
  keys: string[],
): string {
  const elsewhere = `save the narrative as ${stemOf(file)}.txt, or name a table or a folder under "narratives" in overread.json.`;
  if (layout === "json") {
    const found = listNames(keys) || "no fields";
    return `the document has no "text" (found ${found}). Add it, map it under "fields", ${elsewhere}`;
  }
  const column = layout === "brat" ? "" : 'add a "narrative" column, ';
  return `there is no narrative for ${id === undefined ? "these rows" : show(id)}: ${column}${elsewhere}`;
}
