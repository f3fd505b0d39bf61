import fs from "node:fs/promises";
import path from "node:path";
import { holdsExtractions } from "../formats/detect";
import type { Fields } from "../formats/native/mapping";
import type { Report } from "../formats/record";
import { SETTINGS_FILE } from "../formats/settings";
import { causeOf } from "../problem";

/** Files with this ending are reviewed without being added. */
export const EXTRACTIONS_NAME = /\.extractions\.(jsonl?|[ct]sv)$/i;
/** In a folder, files with these endings are looked into. */
const DATA_NAME = /\.(json|jsonl|ndjson|csv|tsv|ann|txt|pubtator)$/i;

/** Each file that is named, and the extraction files in each folder, once and in order. */
export async function listFiles(
  paths: readonly string[],
  report: Report,
  fields: Fields | undefined,
): Promise<string[]> {
  const files = new Map<string, string>();
  for (const given of paths) {
    try {
      const isFolder = (await fs.stat(given)).isDirectory();
      const found = isFolder
        ? await extractionFilesIn(given, report, fields)
        : [await annotationsOf(given)];
      if (found.length === 0)
        report({ file: given, message: "this folder has no extraction files." });
      for (const file of found)
        if (!files.has(path.resolve(file))) files.set(path.resolve(file), file);
    } catch (error) {
      report({ file: given, message: causeOf(error) });
    }
  }
  return [...files.values()];
}

/** The files under a folder whose names match, outside hidden folders and `node_modules`. */
export async function* walk(folder: string, name: RegExp, report: Report): AsyncGenerator<string> {
  const entries = await fs.readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    report({ file: folder, message: causeOf(error) });
    return [];
  });
  for (const entry of entries.sort((a, b) => naturally.compare(a.name, b.name))) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) yield* walk(file, name, report);
    else if (name.test(entry.name)) yield file;
  }
}

const naturally = new Intl.Collator("en", { numeric: true });

/** A brat text file stands for the annotations beside it. */
async function annotationsOf(file: string): Promise<string> {
  const annotations = file.replace(/\.txt$/i, ".ann");
  return fs.access(annotations).then(
    () => annotations,
    () => file,
  );
}

async function extractionFilesIn(
  folder: string,
  report: Report,
  fields?: Fields,
): Promise<string[]> {
  const files: string[] = [];
  for await (const file of walk(folder, DATA_NAME, report)) {
    if (path.basename(file) === SETTINGS_FILE) continue;
    if (EXTRACTIONS_NAME.test(file) || (await holdsExtractions(file, fields))) files.push(file);
  }
  return files;
}
