import type { Command } from "commander";
import { SCHEDULE_SEED } from "../../wcst/schedule";
import { writeSchedules } from "../../workspace/wcst/generate";
import { repetitionsOption, wholeNumber } from "./options";
import { print } from "./output";

export function addSchedule(wcst: Command): void {
  wcst
    .command("schedule")
    .description("write seeded schedules of hidden rules, and their manifest")
    .requiredOption("--out <dir>", "where to write them")
    .addOption(repetitionsOption())
    .option("--seed <n>", "the seed, before the repetition is added", wholeNumber, SCHEDULE_SEED)
    .action(
      async ({ out, repetitions, seed }: { out: string; repetitions: number[]; seed: number }) => {
        await writeSchedules(out, repetitions, seed);
        print(`Wrote ${repetitions.length} schedules and their manifest to ${out}.`);
      },
    );
}
