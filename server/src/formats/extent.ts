import { createHash } from "node:crypto";
import fs from "node:fs";
import { z } from "zod";
import { stampOf } from "./bytes";

/** From this size on, a file is read in the background, and what was read of it is kept. */
const LARGE = 8_000_000;

export function sizeOf(file: string): number {
  return fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

export function isLarge(file: string): boolean {
  return sizeOf(file) >= LARGE;
}

/** A file as it was at one time, in a form that tells growing from being written anew. */
export const extentSchema = z.object({ stamp: z.string(), size: z.number(), sample: z.string() });
export type Extent = z.output<typeof extentSchema>;

export function extentOf(file: string): Extent {
  const [stamp = "", size] = [stampOf(file), sizeOf(file)];
  return { stamp, size, sample: sampleOf(file, size) };
}

/** Whether the file is as it was, or has only been added to. */
export function continues(file: string, { stamp, size, sample }: Extent): boolean {
  return stampOf(file) === stamp || (sizeOf(file) > size && sampleOf(file, size) === sample);
}

const BLOCKS = { count: 64, size: 4096 };

/** The file's inode, and blocks from all over its first `size` bytes. Reading all would take minutes. */
function sampleOf(file: string, size: number): string {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, "r");
    const digest = createHash("sha256").update(String(fs.fstatSync(descriptor).ino));
    const block = Buffer.alloc(Math.min(BLOCKS.size, size));
    for (let index = 0; index <= BLOCKS.count; index++) {
      const position = Math.floor((index * (size - block.length)) / BLOCKS.count);
      digest.update(block.subarray(0, fs.readSync(descriptor, block, { position })));
    }
    return digest.digest("hex").slice(0, 32);
  } catch {
    // Reading the file says why it cannot be read.
    return "";
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
