import { writeNativeRecord } from "../formats/native/write";
import type { Report } from "../formats/record";
import { checkFiles } from "./check";
import type { Knowledge } from "./knowledge";
import { outcomeOf } from "./outcome";
import { writeOutput } from "./output";
import type { Project } from "./project";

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
  await writeOutput(project, { out, inputs: files }, lines());
  return exported;
}
