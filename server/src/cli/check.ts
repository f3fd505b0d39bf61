import type { Command } from "commander";
import { listFiles } from "../corpus/files";
import { count } from "../documents/wording";
import type { Problem } from "../problem";
import { checkFiles, isOpen, type Checked, type CheckedDocument } from "../workspace/check";
import { loadKnowledge } from "../workspace/knowledge";
import { offsetsOf, outcomeOf, reviewOf } from "../workspace/outcome";
import { SarifLog } from "./check-sarif";
import { describeChecked } from "./check-text";
import { EXIT, formatOption, note, openSession, print } from "./session";

/** Prints a run as it goes. */
interface Printer {
  readonly opening?: string;
  candidate(document: CheckedDocument, checked: Checked): string;
  hear?(problem: Problem): void;
  closing?(): string;
}

const PRINTERS: Record<"text" | "jsonl" | "sarif", () => Printer> = {
  text: () => ({ candidate: describeChecked }),
  jsonl: () => ({ candidate: jsonLine }),
  sarif: () => new SarifLog(),
};

interface Options {
  readonly format: keyof typeof PRINTERS;
  readonly all?: boolean;
}

export function addCheckCommand(program: Command): void {
  program
    .command("check")
    .description("list flagged candidates; exits 1 while any is undecided")
    .argument("<path...>", "files or folders of extractions")
    .addOption(formatOption("text", "jsonl", "sarif"))
    .option("--all", "list every candidate, flagged or not")
    .action(check);
}

async function check(paths: string[], { format, all }: Options, command: Command): Promise<void> {
  const { project, report: say } = openSession(command);
  const printer = PRINTERS[format]();
  const report = (problem: Problem): void => {
    say(problem);
    printer.hear?.(problem);
  };
  const files = await listFiles(paths, report, project.fields);
  const knowledge = await loadKnowledge(project);
  const total = { documents: 0, candidates: 0, flagged: 0, open: 0 };
  await print(printer.opening ?? "");
  for await (const document of checkFiles(project, knowledge, files, { report })) {
    const { candidates } = document;
    const flagged = candidates.filter(({ tier }) => tier !== "allow");
    total.documents++;
    total.candidates += candidates.length;
    total.flagged += flagged.length;
    total.open += flagged.filter(isOpen).length;
    if (total.open > 0) process.exitCode ??= EXIT.openFlags;
    await print((all ? candidates : flagged).map((it) => printer.candidate(document, it)).join(""));
  }
  await print(printer.closing?.() ?? "");
  // Beside an error, "0 flagged" would read as a clean bill.
  if (format !== "text" || (total.candidates === 0 && process.exitCode === EXIT.error)) return;
  const checked = `${count(total.candidates, "candidate")} in ${count(total.documents, "document")}`;
  note(`${checked}: ${total.flagged} flagged, ${total.open} undecided.`);
}

function jsonLine({ record }: CheckedDocument, checked: Checked): string {
  const { candidate, claim } = checked.subject;
  const { start, end, guessed } = offsetsOf(checked);
  const row = {
    file: record.file,
    document: record.document.id,
    candidate: candidate.id,
    kind: claim.kind,
    start,
    end,
    ...outcomeOf(checked),
    verdict: candidate.verdict ?? null,
    guessed,
    stale: checked.stale?.item.decision ?? null,
    line: record.position.line,
    ...reviewOf(checked),
  };
  return `${JSON.stringify(row)}\n`;
}
