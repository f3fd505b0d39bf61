#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { describeError } from "../problem";
import { addWcstCommand } from "./wcst";

const program = new Command("overread").version(version).exitOverride();
addWcstCommand(program);

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) process.stderr.write(`${describeError(error)}\n`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
});
