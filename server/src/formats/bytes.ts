import fs from "node:fs";
import { buffer } from "node:stream/consumers";
import { decodeText, hasUtf8Mark, utf16Encoding } from "./encoding";

/** The text of a file that is being edited, where it differs from the saved one. */
export type Unsaved = (file: string) => string | undefined;

export interface ByteRange {
  readonly offset: number;
  readonly length: number;
}

const CHUNK = 1 << 20;

/** A file's bytes without a byte order mark. UTF-16, which splits badly, comes as UTF-8. */
export async function* chunksOf(file: string, unsaved?: Unsaved, from = 0): AsyncGenerator<Buffer> {
  const edited = unsaved?.(file);
  const head = edited === undefined ? await read(file, 0, 3) : undefined;
  if (head && !utf16Encoding(head)) {
    const start = from + (hasUtf8Mark(head) ? 3 : 0);
    yield* fs.createReadStream(file, { start, highWaterMark: CHUNK });
  } else {
    yield Buffer.from(edited ?? decodeText(await fs.promises.readFile(file))).subarray(from);
  }
}

/** The start of what `chunksOf` yields: enough to tell a format by. */
export async function headOf(file: string, unsaved?: Unsaved): Promise<Buffer> {
  for await (const chunk of chunksOf(file, unsaved)) return chunk.subarray(0, CHUNK);
  return Buffer.alloc(0);
}

/** A part of what `chunksOf` yields, without reading the rest where that can be avoided. */
export async function bytesAt(file: string, range: ByteRange, unsaved?: Unsaved): Promise<Buffer> {
  const head = unsaved?.(file) === undefined ? await read(file, 0, 3) : undefined;
  if (head && !utf16Encoding(head)) {
    return read(file, range.offset + (hasUtf8Mark(head) ? 3 : 0), range.length);
  }
  const whole = await buffer(chunksOf(file, unsaved));
  return whole.subarray(range.offset, range.offset + range.length);
}

/** Changes whenever a file does. Unset if there is no such file. */
export function stampOf(file: string): string | undefined {
  try {
    const { size, mtimeMs, ctimeMs } = fs.statSync(file);
    return `${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return undefined;
  }
}

function read(file: string, start: number, length: number): Promise<Buffer> {
  return buffer(fs.createReadStream(file, { start, end: start + length - 1 }));
}
