import fs from "node:fs";
import path from "node:path";
import type { z } from "zod";
import { isObject } from "../formats/json/parse";
import { readTextFile } from "../formats/json/file";
import type { Report } from "../formats/record";
import { UserError } from "../problem";

/** An append-only JSON Lines file, each of whose lines carries its format's version as `v`. */
export interface LogFormat<Line> {
  readonly version: number;
  readonly schema: z.ZodType<Line>;
}

/** The lines of a log. A damaged one is reported and passed over, and stays in the file. */
export function readLog<Line>(file: string, format: LogFormat<Line>, warn: Report): Line[] {
  return fs.existsSync(file) ? parseLog(readTextFile(file), { file, line: 1 }, format, warn) : [];
}

/** The same for a part of a log, which begins at this line of its file. */
export function parseLog<Line>(
  part: string,
  { file, line }: { file: string; line: number },
  format: LogFormat<Line>,
  warn: Report,
): Line[] {
  return part.split("\n").flatMap((text, index) => {
    if (!text.trim()) return [];
    const place = { file, line: line + index };
    const value = parseLine(text);
    if (isObject(value) && typeof value.v === "number" && value.v > format.version) {
      const message = "a later release of Overread wrote this line. Update Overread.";
      throw UserError.at({ ...place, message });
    }
    const result = format.schema.safeParse(value);
    if (result.success) return [result.data];
    const [issue] = result.error.issues;
    const cause = isObject(value)
      ? `"${issue?.path.join(".") ?? ""}": ${issue?.message ?? ""}`
      : "it is not complete JSON";
    warn({ ...place, message: `this line is damaged and is not applied (${cause}).` });
    return [];
  });
}

/**
 * Adds lines and returns once they are on the disk. One write in append mode is never interleaved
 * with another process's, so no lock is needed.
 */
export function appendLog<Line>(
  file: string,
  format: LogFormat<Line>,
  lines: readonly Line[],
): void {
  const descriptor = fs.openSync(file, "a+");
  try {
    const { size } = fs.fstatSync(descriptor);
    const last = Buffer.from("\n");
    if (size > 0) fs.readSync(descriptor, last, 0, 1, size - 1);
    // After a crash the last line may be torn, and must not take the new one with it.
    const start = last.toString() === "\n" ? "" : "\n";
    const text = lines.map((line) => `${JSON.stringify({ v: format.version, ...line })}\n`);
    fs.appendFileSync(descriptor, start + text.join(""));
    fs.fsyncSync(descriptor);
    if (size === 0) syncFolder(path.dirname(file));
  } finally {
    fs.closeSync(descriptor);
  }
}

export function parseLine(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A new file survives a power cut only once its folder is synced too. Windows cannot do that. */
function syncFolder(folder: string): void {
  if (process.platform === "win32") return;
  const descriptor = fs.openSync(folder, "r");
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
