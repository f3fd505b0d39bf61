import type { Command } from "commander";
import { addFreeze } from "./wcst/freeze";
import { addGenerate } from "./wcst/generate";
import { addPlan } from "./wcst/plan";
import { addReplay } from "./wcst/replay";
import { addSchedule } from "./wcst/schedule";
import { addSimulate } from "./wcst/simulate";
import { addStats } from "./wcst/stats";
import { addSupervisors } from "./wcst/supervisors";
import { addVerify } from "./wcst/verify";

export function addCommands(program: Command): void {
  const wcst = program
    .command("wcst")
    .description("replay and analyse supervisors on the card-sorting task");
  addReplay(wcst);
  addStats(wcst);
  addVerify(wcst);
  addSchedule(wcst);
  addSimulate(wcst);
  addGenerate(wcst);
  addSupervisors(wcst);
  addPlan(wcst);
  addFreeze(wcst);
}
