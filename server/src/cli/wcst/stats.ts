import path from "node:path";
import type { Command } from "commander";
import { formatStats, statsRow } from "../../formats/wcst/paired-stats";
import { describeProblem, UserError } from "../../problem";
import { writeResult } from "../../workspace/wcst/files";
import { readPlan } from "../../workspace/wcst/plans";
import { analyseSummary } from "../../workspace/wcst/statistics";
import { aligned, print, showProgress, warn } from "./output";

export function addStats(wcst: Command): void {
  wcst
    .command("stats")
    .description("run an analysis plan's paired tests on a summary")
    .argument("<summary.csv>")
    .option("--plan <name|file>", "study2, study2b or a plan file", "study2")
    .option("--out <file>", "where to write the table (default: standard output)")
    .action(run);
}

async function run(summary: string, options: { plan: string; out?: string }): Promise<void> {
  const { out } = options;
  if (out && [summary, options.plan].some((input) => path.resolve(input) === path.resolve(out))) {
    throw UserError.at({ file: out, message: "this is an input. Give --out another file." });
  }
  const plan = await readPlan(options.plan);
  const { results, standing, warnings } = await analyseSummary(summary, plan, showProgress);
  warnings.map(describeProblem).forEach(warn);
  if (standing.kind === "exploratory") warn(`these results are exploratory: ${standing.reason}.`);

  const table = formatStats(results.map((result) => statsRow(plan, standing, result)));
  if (!out) {
    process.stdout.write(table);
    return;
  }
  await writeResult(out, table);
  const verdicts = results.filter((result) => result.kind === "verdict");
  print(
    ...aligned(verdicts.map(({ model, verdict }) => [model, verdict])),
    `Wrote ${results.length} ${standing.kind} rows to ${out}.`,
  );
}
