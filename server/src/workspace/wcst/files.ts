import fs from "node:fs/promises";
import path from "node:path";
import { replaceFile } from "../../formats/save";
import { causeOf, errorCode, UserError } from "../../problem";

/** Called as work advances, with what is being done. */
export type Progress = (activity: string, done: number, total: number) => void;

export async function readWith<Value>(
  file: string,
  parse: (bytes: Buffer, file: string) => Value,
): Promise<Value> {
  return parse(await fs.readFile(file).catch(blame(file)), file);
}

export async function exists(file: string): Promise<boolean> {
  try {
    await fs.stat(file);
    return true;
  } catch (error) {
    return errorCode(error) === "ENOENT" ? false : blame(file)(error);
  }
}

export async function listFolder(folder: string): Promise<string[]> {
  const names = await fs.readdir(folder).catch(blame(folder));
  return names.filter((name) => !name.startsWith(".")).sort();
}

/** Writes a result whole or not at all. */
export async function writeResult(file: string, content: string): Promise<void> {
  await fs.mkdir(path.dirname(file), { recursive: true }).catch(blame(file));
  replaceFile(file, content, { flush: false });
}

/** Writes a study's records, unless that would change any that exist. */
export async function writeRecords(files: ReadonlyMap<string, string>): Promise<void> {
  for (const [file, content] of files) {
    if ((await exists(file)) && (await readWith(file, String)) !== content) {
      const message = "this file exists with other content. Move it, or write somewhere else.";
      throw UserError.at({ file, message });
    }
  }
  for (const [file, content] of files) await writeResult(file, content);
}

function blame(file: string): (error: unknown) => never {
  return (error) => {
    throw UserError.at({ file, message: `${causeOf(error)}.` });
  };
}
