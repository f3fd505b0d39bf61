import type { Command } from "commander";

export function addWcstCommand(program: Command): void {
  program.command("wcst").description("replay and analyse supervisors on the card-sorting task");
}
