import fs from "node:fs";
import path from "node:path";
import initSqlJs, { type Database, type SqlJsStatic, type SqlValue } from "sql.js";
import type { z } from "zod";

let loading: Promise<SqlJsStatic> | undefined;

/** Runs `use` on a database held in memory: an empty one, or one read from a file's bytes. */
export async function withDatabase<T>(
  bytes: Uint8Array | undefined,
  use: (database: Database) => T,
): Promise<T> {
  // The build copies the WebAssembly beside the bundle. Unbundled, sql.js finds its own.
  const bundled = path.join(__dirname, "sql-wasm.wasm");
  loading ??= initSqlJs(fs.existsSync(bundled) ? { locateFile: () => bundled } : {});
  const database = new (await loading).Database(bytes);
  try {
    return use(database);
  } finally {
    database.close();
  }
}

/** A table's name and columns, with the shape of one row. */
export interface Table<Row extends SqlValue[]> {
  readonly name: string;
  readonly columns: string;
  readonly row: z.ZodType<Row>;
}

export function writeTable<Row extends SqlValue[]>(
  database: Database,
  { name, columns }: Table<Row>,
  rows: Iterable<Row>,
): void {
  database.run(`CREATE TABLE ${name} (${columns})`);
  const insert = database.prepare(`INSERT INTO ${name} VALUES (${columns.replace(/[^,]+/g, "?")})`);
  for (const row of rows) insert.run(row);
  insert.free();
}

export function* readTable<Row extends SqlValue[]>(
  database: Database,
  { name, row }: Table<Row>,
): Generator<Row> {
  const select = database.prepare(`SELECT * FROM ${name} ORDER BY rowid`);
  while (select.step()) yield row.parse(select.get());
  select.free();
}
