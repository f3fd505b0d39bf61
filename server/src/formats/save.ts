import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { causeOf, errorCode, UserError } from "../problem";

/** Follows a file's name in that of its temporary file. */
export const UNFINISHED = ".unfinished-";

/**
 * Replaces a file in one step, so that a reader sees the old one or the new. write-file-atomic
 * would not do: it takes a short write, which is how a disk fills up, for a whole one.
 */
export function replaceFile(file: string, content: string | Buffer, { flush = true } = {}): void {
  saving(file, () => {
    const old = fs.statSync(file, { throwIfNoEntry: false });
    const target = old ? fs.realpathSync(file) : file;
    const temporary = target + UNFINISHED + randomUUID();
    try {
      fs.writeFileSync(temporary, content, { flag: "wx" });
      if (flush) sync(temporary, "r+");
      if (old) fs.chmodSync(temporary, old.mode);
      fs.renameSync(temporary, target);
    } finally {
      if (fs.existsSync(temporary)) fs.rmSync(temporary);
    }
  });
}

/** Runs a write. A failure names the file, which the system's error for a full disk does not. */
export function saving<T>(file: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    if (!errorCode(error)) throw error;
    throw UserError.at({ file, message: `${causeOf(error)}, so this could not be saved.` });
  }
}

/** A new file survives a power cut only once its folder is synced too. Windows cannot do that. */
export function syncFolder(folder: string): void {
  if (process.platform !== "win32") sync(folder, "r");
}

function sync(file: string, flags: string): void {
  const descriptor = fs.openSync(file, flags);
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
