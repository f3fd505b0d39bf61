import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { textFileBeside } from "../formats/narratives";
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

function refuseToOverwrite(project: Project, files: readonly string[], out: string): void {
  const { store, narratives, settingsFile, ontologyFile = [] } = project;
  const refuse = (reason: string): UserError =>
    UserError.at({ file: out, message: `${reason}. Choose another name.` });
  if (isInside(store.folder, out)) throw refuse("this is inside the store");
  const target = fs.statSync(out, { throwIfNoEntry: false, bigint: true });
  if (!target) return;
  if (!target.isFile()) throw refuse("this is not a plain file");
  const learned = readLearned(store, project.warn).map((it) => resolveStored(store, it.path));
  const sources = [...files, ...learned, ...project.sources];
  for (const input of [
    sources,
    sources.map(textFileBeside),
    narratives,
    settingsFile,
    ontologyFile,
    project.conceptsFile ?? [],
  ].flat()) {
    const stat = fs.statSync(input, { throwIfNoEntry: false, bigint: true });
    if (stat?.ino === target.ino && stat.dev === target.dev) {
      throw refuse("this is an input, and inputs are never changed");
    }
  }
}
