import path from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { readRecords, type ReadOptions } from "../formats/read";
import type { SourceRecord } from "../formats/record";
import { Tally, type Count } from "../formats/tally";

export interface ScanOptions extends ReadOptions {
  /** Stops the scan, which then throws the signal's reason. */
  readonly signal?: AbortSignal;
}

/** How long a scan may keep others waiting: a server's requests, or the refreshing of a lock. */
const MILLISECONDS_BETWEEN_BREATHS = 20;

/**
 * Streams the documents of some files in input order, holding a few at a time. What they
 * have besides candidates is counted in one notice at the end.
 */
export async function* scan(
  files: readonly string[],
  options: ScanOptions,
): AsyncGenerator<SourceRecord> {
  let breathed = performance.now();
  const skipped = new Tally();
  const skipping = new Set<string>();
  for (const file of files) {
    const skip: Count = (noun, amount = 1) => {
      if (amount > 0) skipping.add(file);
      skipped.add(noun, amount);
    };
    for await (const record of readRecords(file, { ...options, skip })) {
      if (performance.now() - breathed > MILLISECONDS_BETWEEN_BREATHS) {
        await breathe();
        breathed = performance.now();
      }
      options.signal?.throwIfAborted();
      yield record;
    }
  }
  if (skipping.size === 0) return;
  const message = `not candidates, so not checked: ${skipped.list().join(", ")}.`;
  options.report({ file: [...skipping].reduce(commonPath), message, isNotice: true });
}

function commonPath(a: string, b: string): string {
  const isOutside = path.relative(a, b).split(path.sep)[0] === "..";
  return isOutside ? commonPath(path.join(a, ".."), b) : a;
}
