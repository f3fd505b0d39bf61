import fs from "node:fs";
import path from "node:path";
import { causeOf, UserError } from "../problem";
import { stampOf, type Unsaved } from "./bytes";
import { columnIndex, parseCsv, problemAt } from "./csv";
import { decodeText, hasUtf8Mark, utf16Encoding } from "./encoding";
import { isObject } from "./json/parse";
import { readJsonRecords } from "./json/values";
import type { Report } from "./record";

export interface FoundNarrative {
  readonly file: string;
  readonly text: string;
  readonly hadByteOrderMark?: boolean;
}

/** `note`, for `note.extractions.json` or `note.jsonl`. */
export function stemOf(file: string): string {
  return path.basename(file).replace(/(\.extractions)?\.[^.]*$/i, "");
}

/** The text file that holds the narrative of an extractions file without one. */
export function textFileBeside(file: string): string {
  return path.join(path.dirname(file), `${stemOf(file)}.txt`);
}

/** Finds the narrative of a record that has none: in the file beside it, or by id in a table. */
export class Narratives {
  constructor(
    private readonly tables: readonly string[],
    private readonly report: Report,
    private readonly unsaved?: Unsaved,
  ) {}

  async find(file: string, id: string | undefined): Promise<FoundNarrative | undefined> {
    const beside = this.#readText(textFileBeside(file));
    if (beside || id === undefined) return beside;
    for (const table of this.tables) {
      const text = (await rowsOf(table, this.report)).get(id.trim());
      if (text !== undefined) return { file: table, text };
    }
    return undefined;
  }

  #readText(file: string): FoundNarrative | undefined {
    const edited = this.unsaved?.(file);
    if (edited !== undefined) return { file, text: edited };
    if (!fs.existsSync(file)) return undefined;
    try {
      const bytes = fs.readFileSync(file);
      const hadByteOrderMark = hasUtf8Mark(bytes) || utf16Encoding(bytes) !== undefined;
      return { file, text: decodeText(bytes), hadByteOrderMark };
    } catch (error) {
      this.report({ file, message: causeOf(error) });
      return undefined;
    }
  }
}

const ID_COLUMNS = ["id", "uid", "patient_uid"];
const TEXT_COLUMNS = ["text", "patient"];

/** A table is read once for as long as it stays the same. */
const loaded = new Map<string, { stamp?: string; rows: Promise<Map<string, string>> }>();

function rowsOf(file: string, report: Report): Promise<Map<string, string>> {
  const stamp = stampOf(file);
  const known = loaded.get(file);
  if (known && known.stamp === stamp) return known.rows;
  const rows = (/\.[ct]sv$/i.test(file) ? csvRows : jsonRows)(file, report).catch(
    (error: unknown) => {
      throw error instanceof UserError ? error : UserError.at({ file, message: causeOf(error) });
    },
  );
  loaded.set(file, { stamp, rows });
  return rows;
}

async function csvRows(file: string, report: Report): Promise<Map<string, string>> {
  const { header, columns, rows } = parseCsv(await fs.promises.readFile(file), file);
  const [id = 0, text = 0] = [ID_COLUMNS, TEXT_COLUMNS].map((names) => {
    const index = names.map((name) => columnIndex(columns, name)).find((it) => it >= 0);
    if (index !== undefined) return index;
    const message = `there is no column "${names[0] ?? ""}". Found: ${columns.join(", ")}.`;
    throw UserError.at(problemAt(header, message));
  });
  const narratives = new Map<string, string>();
  for (const { place, cells } of rows) {
    const conflict = add(narratives, cells[id] ?? "", cells[text] ?? "");
    if (conflict) report(problemAt(place, conflict));
  }
  return narratives;
}

async function jsonRows(file: string, report: Report): Promise<Map<string, string>> {
  const narratives = new Map<string, string>();
  for await (const record of readJsonRecords(file)) {
    if ("problem" in record) {
      report(record.problem);
      continue;
    }
    const fields = isObject(record.value) ? record.value : {};
    const [id, text] = [ID_COLUMNS, TEXT_COLUMNS].map((names) =>
      names.map((name) => fields[name]).find((value) => value !== undefined),
    );
    const message =
      typeof text === "string" && (typeof id === "string" || typeof id === "number")
        ? add(narratives, String(id), text)
        : 'a narrative needs an "id" and a "text".';
    if (message) report({ file, line: record.position.line, message });
  }
  return narratives;
}

/** Adds a row, or says why it cannot. */
function add(narratives: Map<string, string>, id: string, text: string): string | undefined {
  const earlier = narratives.get(id.trim()) ?? text;
  narratives.set(id.trim(), earlier);
  if (earlier === text) return undefined;
  return `the id ${JSON.stringify(id)} already has another narrative. The first is used.`;
}
