import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { count } from "../documents/wording";
import { writeNativeRecord } from "../formats/native/write";
import type { Report } from "../formats/record";
import { checkFiles } from "./check";
import type { Knowledge } from "./knowledge";
import { writeOutput } from "./output";
import { within, type Project } from "./project";
import { select, type LeftOut, type Scope } from "./selection";

export interface ExportRequest {
  readonly files: readonly string[];
  readonly out: string;
  readonly scope: Scope;
}

export interface Exported {
  documents: number;
  candidates: number;
  readonly leftOut: LeftOut;
  /** How many records or candidates could not be read. */
  problems: number;
}

/** Writes native JSON Lines, and beside them a manifest of the inputs and of what was left out. */
export async function exportJsonLines(
  project: Project,
  knowledge: Knowledge,
  { files, out, scope }: ExportRequest,
  onProblem: Report,
): Promise<Exported> {
  const leftOut = { unsigned: 0, rejected: 0, unsure: 0, undecided: 0 };
  const exported = { documents: 0, candidates: 0, leftOut, problems: 0 };
  const inputs = new Set(files);
  const report: Report = (problem) => {
    exported.problems++;
    onProblem(problem);
  };
  async function* lines(): AsyncGenerator<string> {
    for await (const document of checkFiles(project, knowledge, files, { report })) {
      const { record, signOff } = document;
      if (record.narrativeFile) inputs.add(record.narrativeFile);
      const written = select(document, scope, leftOut);
      if (!written) continue;
      exported.documents++;
      exported.candidates += written.filter(Boolean).length;
      const fields = signOff ? { signed_off_by: signOff.reviewer } : {};
      yield writeNativeRecord(record, written, { fields, dropUnreadable: scope !== "all" });
    }
  }
  await writeOutput(project, { out, inputs: files }, lines());
  const hashes = [];
  for (const file of inputs)
    hashes.push({ file: within(project.root, path.resolve(file)), sha256: await sha256Of(file) });
  const at = new Date(project.now()).toISOString();
  const manifest = {
    version: 1,
    at,
    scope,
    policy: project.policy.name,
    inputs: hashes,
    ...exported,
  };
  await writeOutput(project, { out: `${out}.manifest.json`, inputs: files }, [
    `${JSON.stringify(manifest, null, 2)}\n`,
  ]);
  return exported;
}

/** What was written and what was not, in a sentence or two. */
export function describeExport({ documents, candidates, leftOut }: Exported, out: string): string {
  const { unsigned, ...candidatesLeftOut } = leftOut;
  const parts = [
    ...(unsigned > 0 ? [`${count(unsigned, "document")} not signed off`] : []),
    ...Object.entries(candidatesLeftOut).flatMap(([why, many]) =>
      many > 0 ? count(many, `${why} candidate`) : [],
    ),
  ];
  const wrote = `Wrote ${count(candidates, "candidate")} in ${count(documents, "document")} to ${out}.`;
  return parts.length > 0 ? `${wrote} Left out: ${parts.join(", ")}.` : wrote;
}

export async function sha256Of(file: string): Promise<string | null> {
  const hash = createHash("sha256");
  return pipeline(fs.createReadStream(file), hash).then(
    () => hash.digest("hex"),
    () => null,
  );
}
