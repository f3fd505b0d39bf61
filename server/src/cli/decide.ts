import { Argument, InvalidArgumentError, Option, type Command } from "commander";
import { listFiles } from "../corpus/files";
import type { Span } from "../documents/span";
import { count } from "../documents/wording";
import { UserError } from "../problem";
import { applyEdit, FIELDS, type Edit, type Field } from "../review/edit";
import { REASONS, type Entry, type Reason } from "../review/entry";
import { describeEntry } from "../review/wording";
import type { CheckedDocument } from "../workspace/check";
import {
  decide,
  impliedBy,
  leaveNote,
  record,
  signOff,
  undo,
  type Judgement,
  type Target,
} from "../workspace/decide";
import { candidateIn, findDocument } from "../workspace/find";
import { loadKnowledge } from "../workspace/knowledge";
import type { Project } from "../workspace/project";
import { note, openSession, parseCount, print } from "./session";

interface Options extends Partial<Record<Field, string>> {
  readonly line?: number;
  readonly reason?: Reason;
  readonly note?: string;
  readonly swap?: boolean;
  readonly span?: Span;
}

export function addDecideCommands(program: Command): void {
  const onDocument = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument("<path>", "a file or folder of extractions")
      .argument("<document>", "the document's id")
      .option("--line <number>", "where the document starts, if several share its id", parseCount);
  const onCandidate = (name: string, description: string): Command =>
    onDocument(name, description)
      .argument("<candidate>", "the candidate's id, such as e2")
      .addOption(new Option("--reason <reason>", "why").choices(REASONS))
      .option("--note <text>", "a remark for other reviewers");

  onCandidate("decide", "keep or reject a candidate, or mark it as unsure")
    .addArgument(new Argument("<decision>").choices(["keep", "reject", "unsure"]))
    .action(function (_path, _document, _candidate, choice: Judgement) {
      return judge(this, () => choice);
    });

  onCandidate("correct", "record what a candidate should have been")
    .option("--type <name>", "an entity's type, a relation's label or a question's category")
    .option("--assertion <value>", "such as present or absent")
    .option("--concept <code>", "a terminology code")
    .option("--answer <text>", "a question's answer")
    .option("--span <start-end>", "an entity's place, in code points", parseSpan)
    .option("--swap", "swap a relation's head and tail")
    .action(function () {
      return judge(this, (target) => correctionOf(target, this.opts<Options>()));
    });

  onDocument(
    "sign-off",
    "record that a document was read for omissions, and keep what is undecided",
  ).action(async function () {
    const [project, document] = await openDocument(this);
    await announce(signOff(project, document));
    const { left } = impliedBy(document);
    if (left.length > 0)
      note(`${count(left.length, "flag needs", "flags need")} a decision of its own.`);
  });

  program
    .command("undo")
    .description("take back your last decision")
    .argument("[id]", "take back the journal's entry with this id instead")
    .action(async function (id?: string) {
      await print(`Undone: ${describeEntry(undo(openSession(this).project, id))}.\n`);
    });
}

async function judge(command: Command, judgementOn: (target: Target) => Judgement): Promise<void> {
  const [project, document] = await openDocument(command);
  const target = { document, candidate: candidateIn(document, command.args[2] ?? "") };
  const judgement = judgementOn(target);
  const { reason, note: text } = command.opts<Options>();
  if (text !== undefined) leaveNote(project, target, text);
  const entry = decide(project, [{ ...target, judgement }]);
  if (reason) record(project, { action: "reason", target: entry.id, reason });
  await announce(entry);
}

/** Another record's fault is only a warning, since it is no reason to fail a decision. */
async function openDocument(command: Command): Promise<[Project, CheckedDocument]> {
  const { project } = openSession(command);
  const [path = "", document = ""] = command.args;
  const files = await listFiles([path], (problem) => {
    throw UserError.at(problem);
  });
  const address = { document, line: command.opts<Options>().line };
  return [project, await findDocument(project, await loadKnowledge(project), files, address)];
}

/** All the options together, as one edit. */
function correctionOf(
  { candidate: { subject, current, decision } }: Target,
  options: Options,
): Edit {
  const codePoints = Array.from(subject.scene.narrative.text);
  const indexOf = (offset: number): number =>
    offset > codePoints.length ? Infinity : codePoints.slice(0, offset).join("").length;
  const { span, swap } = options;
  const edits: Edit[] = FIELDS.flatMap((field) =>
    options[field] === undefined ? [] : { kind: "set", field, value: options[field] },
  );
  if (span)
    edits.push({ kind: "move", span: { start: indexOf(span.start), end: indexOf(span.end) } });
  if (swap) edits.push({ kind: "swap" });
  if (edits.length === 0)
    throw new UserError("Say what to correct, with --type, --span or another option.");
  const before = decision?.item.corrected ?? subject.claim;
  return {
    kind: "replace",
    claim: edits.reduce((claim, edit) => applyEdit(claim, edit, current), before),
  };
}

function announce(entry: Entry): Promise<void> {
  return print(`${describeEntry(entry)}.\n`);
}

function parseSpan(text: string): Span {
  const [, start, end] = /^(\d+)[-:–](\d+)$/.exec(text) ?? [];
  if (start && end) return { start: Number(start), end: Number(end) };
  throw new InvalidArgumentError("Expected two offsets, such as 31-36.");
}
