import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { textFileBeside } from "../formats/narratives";
import { writeNativeRecord } from "../formats/native/write";
import type { Report } from "../formats/record";
import { causeOf, errorCode, UserError } from "../problem";
import { checkFiles } from "./check";
import type { Knowledge } from "./knowledge";
import { outcomeOf } from "./outcome";
import { resolveStored, within, type Project } from "./project";

export interface Exported {
  documents: number;
  candidates: number;
}

/** Writes every document and candidate as native JSON Lines, with its findings and its decision. */
export async function exportJsonLines(
  project: Project,
  knowledge: Knowledge,
  { files, out }: { files: readonly string[]; out: string },
  report: Report,
): Promise<Exported> {
  refuseToOverwrite(project, knowledge, files, out);
  const exported = { documents: 0, candidates: 0 };
  async function* lines(): AsyncGenerator<string> {
    for await (const { record, candidates } of checkFiles(project, knowledge, files, { report })) {
      exported.documents++;
      exported.candidates += candidates.length;
      const additions = candidates.map((candidate) => ({
        ...outcomeOf(candidate),
        ...(candidate.decision && { reviewer: candidate.decision.entry.reviewer }),
      }));
      yield writeNativeRecord(record, additions);
    }
  }
  const temporary = path.join(path.dirname(out), `.${path.basename(out)}.${randomUUID()}`);
  try {
    fs.mkdirSync(path.dirname(out), { recursive: true });
    await pipeline(lines, fs.createWriteStream(temporary));
    fs.renameSync(temporary, out);
  } catch (error) {
    if (fs.existsSync(temporary)) fs.rmSync(temporary);
    throw errorCode(error) ? UserError.at({ file: out, message: causeOf(error) }) : error;
  }
  return exported;
}

function refuseToOverwrite(
  { store, narratives, settingsFile, ontologyFile }: Project,
  { learned }: Knowledge,
  files: readonly string[],
  out: string,
): void {
  const refuse = (reason: string): UserError =>
    UserError.at({ file: out, message: `${reason}. Choose another name.` });
  if (!path.isAbsolute(within(store.folder, out))) throw refuse("this is inside the store");
  const target = fs.statSync(out, { throwIfNoEntry: false, bigint: true });
  if (!target) return;
  if (!target.isFile()) throw refuse("this is not a plain file");
  const sources = [...files, ...learned.sources.map((it) => resolveStored(store, it.path))];
  const inputs = [...sources, ...sources.map(textFileBeside), ...narratives, settingsFile];
  for (const input of ontologyFile ? [...inputs, ontologyFile] : inputs) {
    const stat = fs.statSync(input, { throwIfNoEntry: false, bigint: true });
    if (stat?.ino === target.ino && stat.dev === target.dev) {
      throw refuse("this is an input, and inputs are never changed");
    }
  }
}
