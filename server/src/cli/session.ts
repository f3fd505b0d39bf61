import { once } from "node:events";
import path from "node:path";
import { InvalidArgumentError, Option, type Command } from "commander";
import { z } from "zod";
import { oneLine } from "../documents/wording";
import type { Report } from "../formats/record";
import { POLICY_NAMES } from "../gates/policy";
import { describeProblem, type Problem } from "../problem";
import { openProject, within, type Overrides, type Project } from "../workspace/project";

export const EXIT = { openFlags: 1, error: 2 };

export function addGlobalOptions(program: Command): void {
  program
    .option("--store <dir>", "where decisions and the memory are kept (default: .overread)")
    .addOption(new Option("--policy <name>", "which gates to run").choices(POLICY_NAMES))
    .option("--ontology <file>", "use this ontology in place of the built-in one")
    .option("--narratives <path>", "a table or a folder of narratives, joined to records by id")
    .option("--now <iso>", "take this as the time, such as 2026-01-31T12:00:00Z", parseTime)
    .option("--reviewer <name>", "whose journal to write (default: your account's name)");
}

/** One run of a command. */
export interface Session {
  readonly project: Project;
  /** Prints what is wrong with an input. The command goes on, and then exits with an error. */
  readonly report: Report;
}

export function openSession(command: Command): Session {
  const said = new Set<string>();
  const warn = (problem: Problem): void => {
    const line = describeProblem({ ...problem, file: within(".", path.resolve(problem.file)) });
    if (!said.has(line)) note(line);
    said.add(line);
  };
  const report = (problem: Problem): void => {
    warn(problem);
    if (!problem.isNotice) process.exitCode = EXIT.error;
  };
  return { project: openProject(".", command.optsWithGlobals<Overrides>(), warn), report };
}

/** Writes results, and waits while a slow reader catches up. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** Writes progress or a warning. */
export function note(line: string): void {
  process.stderr.write(`${oneLine(line)}\n`);
}

export function formatOption(...formats: [string, ...string[]]): Option {
  return new Option("--format <format>", "how to print").choices(formats).default(formats[0]);
}

export function parseCount(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Expected a whole number.");
}

const withZone = z.union([z.iso.date(), z.iso.datetime({ offset: true })]);

/** A time without a zone is UTC, so that a script means the same on every machine. */
function parseTime(text: string): number {
  const valid = [text, `${text}Z`, `${text}:00Z`].find((it) => withZone.safeParse(it).success);
  if (valid) return Date.parse(valid);
  throw new InvalidArgumentError("Expected an ISO 8601 time, such as 2026-01-31T12:00:00Z.");
}
