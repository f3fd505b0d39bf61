import fs from "node:fs";
import path from "node:path";
import { causeOf, UserError } from "../problem";
import { headOf, stampOf } from "./bytes";
import { parseCsv, problemAt } from "./csv";
import { isObject, type JsonObject } from "./json/parse";
import { readJsonRecords } from "./json/values";
import { listNames } from "./native/fields";
import type { Fields } from "./native/mapping";
import { keyFor, SPELLINGS } from "./native/spellings";
import type { Report } from "./record";

/** Looks an id up in a table or a folder of narratives. */
export type NarrativeIndex = (id: string) => { text: string } | { file: string } | undefined;

/** A table or a folder is read once for as long as it stays the same. */
const loaded = new Map<string, { version: string; index: Promise<NarrativeIndex> }>();

export function indexOf(file: string, fields: Fields, report: Report): Promise<NarrativeIndex> {
  const version = JSON.stringify([stampOf(file), fields.id, fields.text]);
  const known = loaded.get(file);
  if (known?.version === version) return known.index;
  const index = load(file, fields, report).catch((error: unknown) => {
    throw error instanceof UserError ? error : UserError.at({ file, message: causeOf(error) });
  });
  loaded.set(file, { version, index });
  return index;
}

async function load(file: string, fields: Fields, report: Report): Promise<NarrativeIndex> {
  if (fs.statSync(file).isDirectory()) return indexFolder(file);
  const table = new Table(fields);
  const isJson = /^\s*[[{]/.test((await headOf(file)).toString("latin1", 0, 1000));
  await (isJson ? addJson : addCsv)(table, file, report);
  return table.find;
}

/** By listing it, so that an id can never lead out of the folder. */
function indexFolder(folder: string): NarrativeIndex {
  const names = fs.readdirSync(folder).filter((name) => /\.txt$/i.test(name));
  const exact = new Map(names.map((name) => [name.slice(0, -4), name]));
  const loose = new Map(names.map((name) => [name.slice(0, -4).toLowerCase(), name]));
  return (id) => {
    const stem = id.replace(/\.txt$/i, "");
    const name = exact.get(stem) ?? loose.get(stem.toLowerCase());
    return name === undefined ? undefined : { file: path.join(folder, name) };
  };
}

/** Narratives by their id and, as PMC-Patients has two, by `patient_id` where the id finds none. */
class Table {
  readonly #byId = new Map<string, string>();
  readonly #byPatient = new Map<string, string | undefined>();

  constructor(private readonly fields: Fields) {}

  readonly find: NarrativeIndex = (id) => {
    const text = this.#byId.get(id) ?? this.#byPatient.get(id);
    return text === undefined ? undefined : { text };
  };

  columnsIn(names: readonly string[]): { id?: string; text?: string } {
    const [id, text] = (["id", "text"] as const).map((field) => {
      const usual = [
        field,
        ...(SPELLINGS.document[field] ?? []),
        ...(field === "id" ? ["patient_id"] : []),
      ];
      return keyFor(names, [this.fields[field] ?? field, ...usual]);
    });
    return { id, text };
  }

  /** Adds a row, or says why it cannot. */
  add(row: JsonObject): string | undefined {
    const columns = this.columnsIn(Object.keys(row));
    const [id, patient] = [row[columns.id ?? ""], row.patient_id].map((it) =>
      typeof it === "string" || typeof it === "number" ? String(it).trim() : undefined,
    );
    const text = row[columns.text ?? ""];
    if (id === undefined || typeof text !== "string") {
      return `a narrative needs an "id" and a "text". Found ${listNames(Object.keys(row)) || "no fields"}.`;
    }
    // A patient with several notes names none of them.
    if (patient) this.#byPatient.set(patient, this.#byPatient.has(patient) ? undefined : text);
    const earlier = this.#byId.get(id) ?? text;
    this.#byId.set(id, earlier);
    if (earlier === text) return undefined;
    return `the id ${JSON.stringify(id)} already has another narrative. The first is used.`;
  }
}

async function addCsv(table: Table, file: string, report: Report): Promise<void> {
  const lacking = (names: readonly string[]): string | undefined =>
    (["id", "text"] as const).find((field) => table.columnsIn(names)[field] === undefined);
  const bytes = await fs.promises.readFile(file);
  const { header, columns, rows } = parseCsv(bytes, file, (names) => !lacking(names), report);
  const missing = lacking(columns);
  if (missing) {
    throw UserError.at(
      problemAt(header, `there is no column "${missing}". Found: ${columns.join(", ")}.`),
    );
  }
  for (const { place, cells } of rows) {
    const message = table.add(Object.fromEntries(columns.map((name, at) => [name, cells[at]])));
    if (message) report(problemAt(place, message));
  }
}

async function addJson(table: Table, file: string, report: Report): Promise<void> {
  for await (const record of readJsonRecords(file)) {
    if ("problem" in record) {
      report(record.problem);
      continue;
    }
    const message = table.add(isObject(record.value) ? record.value : {});
    if (message) report({ file, line: record.position.line, message });
  }
}
