import type { Command } from "commander";
import { SIMULATED_MODELS } from "../../wcst/simulation";
import { writeSimulatedStudy } from "../../workspace/wcst/generate";
import { repetitionsOption } from "./options";
import { print } from "./output";

export function addSimulate(wcst: Command): void {
  wcst
    .command("simulate")
    .description("write a study folder of simulated models")
    .requiredOption("--out <dir>", "where to write streams/ and schedules/")
    .addOption(repetitionsOption())
    .action(async ({ out, repetitions }: { out: string; repetitions: number[] }) => {
      await writeSimulatedStudy(out, repetitions);
      print(`Wrote ${repetitions.length} repetitions of ${SIMULATED_MODELS.join(", ")} to ${out}.`);
    });
}
