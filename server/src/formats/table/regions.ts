import type { CsvRow } from "../csv";
import type { Translation } from "../format";
import { parseJson, type JsonObject, type JsonPath } from "../json/parse";
import { labelStudioMin } from "../tools/label-studio-min";
import type { ToolContext } from "../tools/tool";

// Label Studio's CSV export is its JSON-MIN export, with each list of regions as JSON in a cell.

const REGIONS = /^\[\s*\{(?=[^]*"start"\s*:)(?=[^]*"labels"\s*:\s*\[)/;

export function regionColumns(names: readonly string[], rows: readonly CsvRow[]): string[] {
  return names.filter((_, index) => rows.some(({ cells }) => REGIONS.test(cells[index] ?? "")));
}

export function translateRegions(
  cells: Record<string, string>,
  columns: readonly string[],
  context: ToolContext,
): Translation<JsonPath> {
  const record: JsonObject = { ...cells };
  let cause: string | undefined;
  for (const name of columns) {
    const parsed = parseJson(cells[name]?.trim() || "[]");
    if ("value" in parsed) record[name] = parsed.value;
    else cause = `"${name}" is ${parsed.error.message}`;
  }
  const failure = cause === undefined ? undefined : ({ code: "unreadable", cause } as const);
  return { ...labelStudioMin.translate(record, context), failure };
}
