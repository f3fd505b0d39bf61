import fs from "node:fs/promises";
import { parseCsv } from "./csv";
import { isObject } from "./json/parse";
import { readJsonRecords } from "./json/values";
import type { Report } from "./record";

export interface NarrativeRow {
  readonly id?: string;
  readonly text: string;
  readonly line?: number;
}

export async function* readNarrativeRows(
  file: string,
  report: Report,
): AsyncGenerator<NarrativeRow> {
  if (/sv$/i.test(file)) {
    const { columns, rows } = parseCsv(await fs.readFile(file), file, "text");
    for (const { cells, place } of rows)
      yield {
        id: cells[columns.indexOf("id")],
        text: cells[columns.indexOf("text")] ?? "",
        line: place.line,
      };
    return;
  }
  for await (const record of readJsonRecords(file)) {
    if ("problem" in record) report(record.problem);
    else if (isObject(record.value))
      yield {
        id: String(record.value.id),
        text: String(record.value.text),
        line: record.position.line,
      };
  }
}
