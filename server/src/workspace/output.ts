import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { textFilesBeside } from "../formats/narratives";
import type { NamedFile } from "../formats/write/brat";
import { causeOf, errorCode, UserError } from "../problem";
import { readLearned } from "../store/learned-log";
import { isInside, resolveStored, type Project } from "./project";

/** Writes a result file whole or not at all, and never over one of the project's inputs. */
export async function writeOutput(
  project: Project,
  { out, inputs }: { out: string; inputs: readonly string[] },
  content: Iterable<string> | AsyncIterable<string>,
): Promise<void> {
  const temporary = path.join(path.dirname(out), `.${path.basename(out)}.${randomUUID()}`);
  try {
    refuseToOverwrite(project, inputs, out);
    fs.mkdirSync(path.dirname(out), { recursive: true });
    await pipeline(content, fs.createWriteStream(temporary));
    fs.renameSync(temporary, out);
  } catch (error) {
    if (fs.existsSync(temporary)) fs.rmSync(temporary);
    throw errorCode(error) ? UserError.at({ file: out, message: causeOf(error) }) : error;
  }
}

/** Writes a new folder whole or not at all. One that has files is refused, since any may be an input. */
export async function writeFolder(
  project: Project,
  out: string,
  files: AsyncIterable<NamedFile>,
): Promise<void> {
  const target = path.resolve(out);
  const temporary = path.join(path.dirname(target), `.${path.basename(target)}.${randomUUID()}`);
  try {
    refuseReserved(project, out);
    const stat = fs.statSync(out, { throwIfNoEntry: false });
    if (stat && !stat.isDirectory()) throw refusal(out, "this is a file, and a folder is needed");
    if (stat && fs.readdirSync(out).length > 0) throw refusal(out, "this folder is not empty");
    fs.mkdirSync(temporary, { recursive: true });
    for await (const { name, text } of files) {
      await fs.promises.writeFile(path.join(temporary, name), text, { flag: "wx" });
    }
    if (stat) fs.rmdirSync(target);
    fs.renameSync(temporary, target);
  } catch (error) {
    if (fs.existsSync(temporary)) fs.rmSync(temporary, { recursive: true });
    throw errorCode(error) ? UserError.at({ file: out, message: causeOf(error) }) : error;
  }
}

export function refusal(out: string, reason: string): UserError {
  return UserError.at({ file: out, message: `${reason}. Choose another name.` });
}

export function refuseReserved({ store, narratives }: Project, out: string): void {
  if (isInside(store.folder, out)) throw refusal(out, "this is inside the store");
  if (narratives.some((it) => it !== path.resolve(out) && isInside(it, out))) {
    throw refusal(out, "this is inside a folder of narratives");
  }
}

function refuseToOverwrite(project: Project, files: readonly string[], out: string): void {
  const { store, narratives, settingsFile, ontologyFile = [] } = project;
  refuseReserved(project, out);
  const target = fs.statSync(out, { throwIfNoEntry: false, bigint: true });
  if (!target) return;
  if (!target.isFile()) throw refusal(out, "this is not a plain file");
  const learned = readLearned(store, project.warn).map((it) => resolveStored(store, it.path));
  const sources = [...files, ...learned, ...project.sources];
  for (const input of [
    sources,
    sources.flatMap(textFilesBeside),
    narratives,
    settingsFile,
    ontologyFile,
    project.conceptsFile ?? [],
  ].flat()) {
    const stat = fs.statSync(input, { throwIfNoEntry: false, bigint: true });
    if (stat?.ino === target.ino && stat.dev === target.dev) {
      throw refusal(out, "this is an input, and inputs are never changed");
    }
  }
}
