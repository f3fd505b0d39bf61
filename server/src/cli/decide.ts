import { Argument, type Command } from "commander";
import { listFiles } from "../corpus/files";
import { CHOICES, type Choice } from "../review/entry";
import { describeEntry } from "../review/wording";
import { decide, undo } from "../workspace/decide";
import { findCandidate } from "../workspace/find";
import { loadKnowledge } from "../workspace/knowledge";
import { openSession, parseCount, print } from "./session";

export function addDecideCommands(program: Command): void {
  program
    .command("decide")
    .description("keep or reject a candidate")
    .argument("<path>", "a file or folder of extractions")
    .argument("<document>", "the document's id")
    .argument("<candidate>", "the candidate's id, such as e2")
    .addArgument(new Argument("<decision>").choices(CHOICES))
    .option("--line <number>", "where the document starts, if several share its id", parseCount)
    .action(async function (path: string, document: string, candidate: string, choice: Choice) {
      const { project, report } = openSession(this);
      const files = await listFiles([path], report, project.fields);
      if (files.length === 0) return;
      const address = { document, candidate, line: this.opts<{ line?: number }>().line };
      // Another record's fault is no reason to fail a decision that was saved.
      const target = await findCandidate(
        project,
        await loadKnowledge(project),
        files,
        address,
        project.warn,
      );
      const entry = decide(project, [target], choice);
      await print(`${describeEntry(entry)}.\n`);
    });

  program
    .command("undo")
    .description("take back your last decision")
    .argument("[id]", "take back the journal's entry with this id instead")
    .action(async function (id?: string) {
      const entry = undo(openSession(this).project, id);
      await print(`Undone: ${describeEntry(entry)}.\n`);
    });
}
