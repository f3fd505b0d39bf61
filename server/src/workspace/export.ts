import path from "node:path";
import { count } from "../documents/wording";
import { listNames } from "../formats/native/fields";
import { otherFieldsOf } from "../formats/native/other-fields";
import type { Report } from "../formats/record";
import { Tally } from "../formats/tally";
import { writeBrat } from "../formats/write/brat";
import { conllWriter } from "../formats/write/conll";
import { csvWriter } from "../formats/write/csv";
import { labelStudioWriter } from "../formats/write/label-studio";
import { prodigyWriter } from "../formats/write/prodigy";
import { writeAll } from "../formats/write/writer";
import type { ExportFormat, ExportView } from "../protocol/export";
import { sha256Of } from "./checksum";
import { checkFiles } from "./check";
import { describeAccount, openAccount, type Account } from "./export-account";
import type { Knowledge } from "./knowledge";
import { nativeLineOf, outgoingOf } from "./outgoing";
import { writeFolder, writeOutput } from "./output";
import { within, type Project } from "./project";
import { overseeing } from "./reviewer";
import { select, type Scope, type Selected } from "./selection";

const FILE_WRITERS = {
  csv: csvWriter,
  "label-studio": labelStudioWriter,
  prodigy: prodigyWriter,
  conll: conllWriter,
};

export interface ExportRequest {
  readonly files: readonly string[];
  readonly to: ExportFormat;
  /** A file or, for brat, a folder. */
  readonly out: string;
  readonly scope: Scope;
}

export interface Exported extends Account {
  documents: number;
  candidates: number;
  /** How many records or candidates could not be read. */
  problems: number;
  /** What the format cannot hold, or holds in another form. */
  readonly notHeld: string[];
}

/** Writes the files in a format, and beside that a manifest of the inputs and of what was left out. */
export async function exportFiles(
  project: Project,
  knowledge: Knowledge,
  { files, to, out, scope }: ExportRequest,
  onProblem: Report,
): Promise<Exported> {
  const account = openAccount();
  const exported: Exported = { documents: 0, candidates: 0, ...account, problems: 0, notHeld: [] };
  const inputs = new Set(files);
  const report: Report = (problem) => {
    if (!problem.isNotice) exported.problems++;
    onProblem(problem);
  };
  async function* selected<Result>(write: (selected: Selected) => Result): AsyncGenerator<Result> {
    for await (const document of checkFiles(overseeing(project), knowledge, files, { report })) {
      if (document.record.narrativeFile) inputs.add(document.record.narrativeFile);
      const chosen = select(document, { scope, holdsFailures: to === "jsonl" }, account);
      if (!chosen) continue;
      exported.documents++;
      exported.candidates += chosen.written.filter(Boolean).length;
      yield write(chosen);
    }
  }
  const [losses, otherFields] = [new Tally(), new Set<string>()];
  const outgoing = selected((each) => {
    for (const name of otherFieldsOf(each.document.record)) otherFields.add(name);
    return outgoingOf(each);
  });
  const options = { lose: losses.add, isReviewed: scope !== "all" };
  if (to === "brat") await writeFolder(project, out, writeBrat(outgoing, options));
  else {
    const content =
      to === "jsonl" ? selected(nativeLineOf) : writeAll(FILE_WRITERS[to], outgoing, options);
    await writeOutput(project, { out, inputs: files }, content);
  }
  exported.notHeld.push(...losses.list());
  if (otherFields.size > 0)
    exported.notHeld.push(`fields that only jsonl keeps (${listNames([...otherFields])})`);

  const hashes = [];
  for (const file of inputs)
    hashes.push({ file: within(project.root, path.resolve(file)), sha256: await sha256Of(file) });
  const at = new Date(project.now()).toISOString();
  const manifest = {
    version: 1,
    at,
    format: to,
    scope,
    policy: project.policy.name,
    inputs: hashes,
    ...exported,
  };
  await writeOutput(project, { out: `${path.resolve(out)}.manifest.json`, inputs: files }, [
    `${JSON.stringify(manifest, null, 2)}\n`,
  ]);
  return exported;
}

/** What was written and what was not, in words. */
export function describeExport(exported: Exported, out: string): ExportView {
  const { documents, candidates, notHeld, problems } = exported;
  const { leftOut, amongThem } = describeAccount(exported);
  const omissions = [
    { heading: "Among them", items: amongThem },
    { heading: "Left out", items: leftOut },
    { heading: "Not held by this format", items: notHeld },
    {
      heading: "Not read",
      items: problems > 0 ? [`${count(problems, "problem")} in the input`] : [],
    },
  ];
  return {
    wrote: `Wrote ${count(candidates, "candidate")} in ${count(documents, "document")} to ${out}.`,
    omissions: omissions.filter(({ items }) => items.length > 0),
  };
}
