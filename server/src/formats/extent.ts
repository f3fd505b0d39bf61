import { createHash, type Hash } from "node:crypto";
import fs from "node:fs";
import * as z from "zod";
import { stampOf } from "./bytes";
import type { Bookmark } from "./record";

/** From this size on, a file is read in the background, and what was read of it is kept. */
const LARGE = 8_000_000;

export function sizeOf(file: string): number {
  return fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

export function isLarge(file: string): boolean {
  return sizeOf(file) >= LARGE;
}

/** A file as it was at one time, in a form that tells growing from any other change. */
export const extentSchema = z.object({
  stamp: z.string(),
  size: z.number(),
  /** Of all its bytes. Empty where it is not known, and then no change counts as growth. */
  digest: z.string().default(""),
});
export type Extent = z.output<typeof extentSchema>;

/** The part of a file's extent that takes no reading. */
export function outlineOf(file: string): Extent {
  return { stamp: stampOf(file) ?? "", size: sizeOf(file), digest: "" };
}

export async function extentOf(file: string, outline = outlineOf(file)): Promise<Extent> {
  return { ...outline, digest: await digestOf(file, outline.size) };
}

/** Whether the documents up to a bookmark are as they were, so that reading can go on from there. */
export async function continues(
  file: string,
  { stamp, size, digest }: Extent,
  after: Bookmark | undefined,
): Promise<boolean> {
  if (stampOf(file) === stamp) return true;
  // A row that is added to a table may belong to any document above it.
  if (after?.layout !== "json" || digest === "" || sizeOf(file) <= size) return false;
  return (await digestOf(file, size)) === digest;
}

/** For each file, the last prefix that was hashed. A longer one of the same version goes on from it. */
const hashed = new Map<string, { stamp?: string; size: number; hash: Promise<Hash> }>();

async function digestOf(file: string, size: number): Promise<string> {
  const [stamp, last] = [stampOf(file), hashed.get(file)];
  const known = last && last.stamp === stamp && last.size <= size ? last : undefined;
  const hash = (async () =>
    feed((await known?.hash)?.copy() ?? createHash("sha256"), file, known?.size ?? 0, size))();
  hashed.set(file, { stamp, size, hash });
  try {
    return (await hash).copy().digest("hex");
  } catch {
    // Reading the file says why it cannot be read.
    hashed.delete(file);
    return "";
  }
}

/** A megabyte at a time, so that a server answers requests in between. */
async function feed(hash: Hash, file: string, start: number, end: number): Promise<Hash> {
  if (start === end) return hash;
  const chunks = fs.createReadStream(file, { start, end: end - 1, highWaterMark: 1 << 20 });
  for await (const chunk of chunks) hash.update(chunk as Buffer);
  return hash;
}
