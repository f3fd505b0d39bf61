import { buffer } from "node:stream/consumers";
import { addNew } from "../../documents/group";
import { UserError } from "../../problem";
import { chunksOf } from "../bytes";
import { parseCsv, problemAt, unguarded, type CsvPlace, type CsvRow } from "../csv";
import { decodeText } from "../encoding";
import { draftOf } from "../format";
import { linesOf, wholeFile } from "../lines";
import { listNames } from "../native/fields";
import type { Fields } from "../native/mapping";
import { findFields, plain } from "../native/spellings";
import { columnsOf, type Columns } from "./columns";
import { wholeFileFormat } from "./format";
import { groupRows, type Row } from "./rows";

interface Cell {
  readonly row: CsvRow;
  /** Unset for the whole row. */
  readonly column?: number;
}

/** CSV or TSV with one candidate a row. */
export const csvRows = wholeFileFormat(async (file, { fields, unsaved, report }) => {
  const bytes = await buffer(chunksOf(file, unsaved));
  const isHeader = (names: readonly string[]): boolean => columnsOf(names, fields) !== undefined;
  const table = parseCsv(bytes, file, isHeader, report);
  const names = table.columns.map((name, index) => name || `column ${index + 1}`);
  const columns = columnsOf(names, fields);
  if (!columns) throw UserError.at(problemAt(table.header, unrecognised(names)));
  const seen = new Set<string>();
  const twice = names.find((name) => !addNew(seen, plain(name)));
  if (twice)
    throw UserError.at(problemAt(table.header, `two columns are named "${twice}". Remove one.`));

  // Files that were joined end to end repeat their header.
  const body = table.rows.filter(({ cells }) =>
    cells.some((cell, at) => cell.trim() !== table.columns[at]),
  );
  const rows = body.map((row): Row<Cell> => ({
    cells: Object.fromEntries(
      names.map((name, index) => [name, unguarded(row.cells[index] ?? "")]),
    ),
    at: { row },
    atCell: (name) => ({ row, column: names.indexOf(name) }),
  }));
  const spanAt = spanFinder(bytes);
  const groups = groupRows(rows, columns);
  return groups.map((group) => {
    const first: CsvPlace = group.at.row.place;
    return draftOf(group, {
      position: wholeFile(first.line, groups.length === 1),
      spanAt,
      problemAt: (cell, message) => problemAt(cell?.row.place ?? first, message),
    });
  });
});

/** The columns of a table that starts so, if they are those of candidates. */
export function columnsIn(head: Buffer, fields: Fields): Columns | undefined {
  const lines = decodeText(head.subarray(0, 16_384)).split(/\r\n?|\n/, 50);
  const namesIn = (line: string): string[] =>
    line.split(/[,;\t|]/).map((it) => it.replaceAll('"', "").trim());
  return lines.map((line) => columnsOf(namesIn(line), fields)).find(Boolean);
}

function unrecognised(names: readonly string[]): string {
  const found = findFields(Object.fromEntries(names.map((name) => [name, ""])), "document");
  const advice = found.has("text")
    ? 'If these are narratives, name the file under "narratives" in overread.json. If not, map the columns under "fields".'
    : 'Map them under "fields" in overread.json, or run "overread fields" on this file.';
  return `no column holds entities, relations or questions. Found ${listNames(names)}. ${advice}`;
}

/** Finds a row by its lines, and a cell by stepping over those before it. */
function spanFinder(bytes: Buffer): (cell: Cell) => { start: number; end: number } | undefined {
  let read: { text: string; starts: number[] } | undefined;
  return ({ row, column }) => {
    if (!read) {
      const text = decodeText(bytes);
      read = { text, starts: linesOf(text).map(({ start }) => start) };
    }
    const { text, starts } = read;
    const first = starts[row.place.line - 1] ?? 0;
    let end = first;
    for (const [index, cell] of row.cells.entries()) {
      if (index > 0 && /^[\r\n]?$/.test(text.charAt(end))) break;
      const start = index > 0 ? end + 1 : end;
      end = start + (text[start] === '"' ? cell.replaceAll('"', '""').length + 2 : cell.length);
      if (index === column) return end > start ? { start, end } : undefined;
    }
    return column === undefined ? { start: first, end } : undefined;
  };
}
