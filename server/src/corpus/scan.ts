import { setImmediate as breathe } from "node:timers/promises";
import { readRecords, type ReadOptions } from "../formats/read";
import type { SourceRecord } from "../formats/record";

export interface ScanOptions extends ReadOptions {
  /** Stops the scan, which then throws the signal's reason. */
  readonly signal?: AbortSignal;
}

/** How long a scan may keep others waiting: a server's requests, or the refreshing of a lock. */
const MILLISECONDS_BETWEEN_BREATHS = 20;

/** Streams the documents of some files in input order, holding one at a time. */
export async function* scan(
  files: readonly string[],
  options: ScanOptions,
): AsyncGenerator<SourceRecord> {
  let breathed = performance.now();
  for (const file of files) {
    for await (const record of readRecords(file, options)) {
      if (performance.now() - breathed > MILLISECONDS_BETWEEN_BREATHS) {
        await breathe();
        breathed = performance.now();
      }
      options.signal?.throwIfAborted();
      yield record;
    }
  }
}
