import { Option, type Command } from "commander";
import { listFiles } from "../corpus/files";
import { count } from "../documents/wording";
import { exportJsonLines } from "../workspace/export";
import { loadKnowledge } from "../workspace/knowledge";
import { note, openSession } from "./session";

export function addExportCommand(program: Command): void {
  program
    .command("export")
    .description("write every candidate with its findings and its decision")
    .argument("<path...>", "files or folders of extractions")
    .addOption(
      new Option("--to <format>", "the format to write").choices(["jsonl"]).default("jsonl"),
    )
    .requiredOption("--out <path>", "the file to write")
    .action(async (paths: string[], { out }: { out: string }, command: Command) => {
      const { project, report } = openSession(command);
      const files = await listFiles(paths, report, project.fields);
      if (files.length === 0) return;
      const knowledge = await loadKnowledge(project);
      const written = await exportJsonLines(project, knowledge, { files, out }, report);
      const { candidates, documents } = written;
      note(`Wrote ${count(candidates, "candidate")} in ${count(documents, "document")} to ${out}.`);
    });
}
