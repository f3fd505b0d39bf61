import fs from "node:fs/promises";
import { lock } from "proper-lockfile";
import type { Database } from "sql.js";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { emptyMemory, type Memory } from "../memory/memory";
import { errorCode, UserError } from "../problem";
import { readMemory, writeMemory } from "./memory-tables";
import { readTable, withDatabase, writeTable } from "./sql";
import { createStore, type Store } from "./store";

const VERSION = 1;

/** What the files' verdicts have taught. All of it can be made again from those files. */
export interface Learned {
  /** A hash of the settings that shape what is learned. */
  readonly fingerprint: string;
  readonly memory: Memory;
  /** The content hashes of the documents that have been learned. */
  readonly documents: Set<string>;
  /** The sources as they were when read, in the order of learning. */
  readonly sources: SourceState[];
  /** How many rare patterns were dropped to keep the memory within its bound. */
  pruned: number;
}

const sourceState = z.object({
  path: z.string(),
  at: z.string(),
  digest: z.string(),
  /** The stamp of the source and of each file that gave it a narrative. */
  stamps: z.record(z.string(), z.string()),
});
export type SourceState = z.output<typeof sourceState>;

const about = z.object({
  fingerprint: z.string(),
  model: z.enum(["counts", "severity"]),
  rules: z.object({ crossKind: z.boolean(), sourceWeights: z.boolean() }),
  pruned: z.number(),
});

const oneText = z.tuple([z.string()]);
const ABOUT = { name: "about", columns: "json TEXT", row: oneText };
const SOURCES = { name: "sources", columns: "json TEXT", row: oneText };
const DOCUMENTS = { name: "documents", columns: "hash TEXT", row: oneText };

export async function readDatabase(store: Store): Promise<Learned | "absent" | "damaged"> {
  const bytes = await fs.readFile(store.database).catch((error: unknown) => {
    if (errorCode(error) !== "ENOENT") throw error;
  });
  if (!bytes) return "absent";
  return withDatabase(bytes, (database) => {
    try {
      if (Number(database.exec("PRAGMA user_version")[0]?.values[0]?.[0]) <= VERSION) {
        return readLearned(database);
      }
    } catch {
      return "damaged";
    }
    const message = "a later release of Overread wrote this database. Update Overread.";
    throw UserError.at({ file: store.database, message });
  });
}

/** Replaces the database in one step, so that a reader sees the old one or the new. */
export async function writeDatabase(store: Store, learned: Learned): Promise<void> {
  const { fingerprint, memory, documents, sources, pruned } = learned;
  const bytes = await withDatabase(undefined, (database) => {
    const json = (value: object): [string] => [JSON.stringify(value)];
    const { model, rules } = memory;
    database.run(`PRAGMA user_version = ${VERSION}; BEGIN`);
    writeTable(database, ABOUT, [json({ fingerprint, model, rules, pruned })]);
    writeTable(database, SOURCES, sources.map(json));
    writeTable(
      database,
      DOCUMENTS,
      Array.from(documents, (hash): [string] => [hash]),
    );
    writeMemory(database, memory);
    database.run("COMMIT");
    return database.export();
  });
  await writeFileAtomic(store.database, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
}

/** Keeps a damaged database under another name, and returns that name. */
export async function setAside(store: Store): Promise<string> {
  const kept = `${store.database}.damaged-${Date.now()}`;
  await fs.rename(store.database, kept);
  return kept;
}

/** A holder that was killed leaves its lock, which others take over after this long. */
const STALE_MILLISECONDS = 10_000;

/** Runs `work` as the only writer of the database and of the list of learned files. */
export async function withLock<T>(
  store: Store,
  work: (lost: AbortSignal) => Promise<T>,
): Promise<T> {
  createStore(store);
  const lost = new AbortController();
  const busy = (message: string): UserError => UserError.at({ file: store.database, message });
  const release = await lock(store.database, {
    realpath: false,
    stale: STALE_MILLISECONDS,
    update: STALE_MILLISECONDS / 10,
    onCompromised: () => lost.abort(busy("another Overread took over the lock. Try again.")),
  }).catch((error: unknown) => {
    if (errorCode(error) !== "ELOCKED") throw error;
  });
  if (!release) {
    await new Promise((resolve) => setTimeout(resolve, 50 + Math.random() * 100));
    return withLock(store, work);
  }
  try {
    return await work(lost.signal);
  } finally {
    if (!lost.signal.aborted) await release();
  }
}

function readLearned(database: Database): Learned {
  const parse = <Schema extends z.ZodType>(schema: Schema, [json]: [string]): z.output<Schema> =>
    schema.parse(JSON.parse(json));
  const [first = [""]] = [...readTable(database, ABOUT)];
  const { fingerprint, model, rules, pruned } = parse(about, first);
  const memory = emptyMemory(model, rules);
  readMemory(database, memory);
  const sources = Array.from(readTable(database, SOURCES), (row) => parse(sourceState, row));
  const documents = new Set(Array.from(readTable(database, DOCUMENTS), ([hash]) => hash));
  return { fingerprint, memory, documents, sources, pruned };
}
