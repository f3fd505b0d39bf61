import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { hash } from "../documents/identity";
import { stampOf } from "../formats/bytes";
import type { Report } from "../formats/record";
import type { Problem } from "../problem";
import type { Entry } from "../review/entry";
import { JOURNAL } from "./journal-schema";
import { appendLog, readLog } from "./log";
import { createStore, type Store } from "./store";

export function journalFiles({ reviews }: Store): string[] {
  const names = fs.existsSync(reviews) ? fs.readdirSync(reviews).sort() : [];
  return names.filter((name) => /^[^.].*\.jsonl$/.test(name)).map((it) => path.join(reviews, it));
}

/** Every reviewer's entries. */
export function readJournals(store: Store, warn: Report): Entry[] {
  return journalFiles(store).flatMap((file) => {
    const { entries, problems } = readJournal(file);
    problems.forEach(warn);
    return entries;
  });
}

export function appendEntry(store: Store, entry: Entry): void {
  createStore(store);
  appendLog(path.join(store.reviews, `${fileNameOf(entry.reviewer)}.jsonl`), JOURNAL, [entry]);
}

/** Counts on from the ids seen, so that entries made within one clock tick keep their order. */
export function nextEntryId(seen: readonly Entry[]): string {
  const last = seen.reduce((most, { id }) => Math.max(most, parseInt(id, 10) || 0), 0);
  return `${String(last + 1).padStart(9, "0")}-${randomBytes(6).toString("hex")}`;
}

interface Journal {
  readonly stamp: string | undefined;
  readonly entries: readonly Entry[];
  readonly problems: readonly Problem[];
}

/** A long-running server parses again only the journal that changed. */
const parsed = new Map<string, Journal>();

function readJournal(file: string): Journal {
  const stamp = stampOf(file);
  let journal = parsed.get(file);
  if (!journal || journal.stamp !== stamp) {
    const problems: Problem[] = [];
    journal = { stamp, problems, entries: readLog(file, JOURNAL, (it) => problems.push(it)) };
    parsed.set(file, journal);
  }
  return journal;
}

const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** A name that is not safe on every file system gets a hash, which keeps it apart from others. */
function fileNameOf(reviewer: string): string {
  const safe = reviewer.replace(/^\.|[^\p{L}\p{N} ._@-]/gu, "_").slice(0, 48);
  const usable = safe === reviewer && !RESERVED_ON_WINDOWS.test(safe);
  return usable ? safe : `${safe.replaceAll(".", "_")}-${hash(reviewer).slice(0, 8)}`;
}
