#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { description, version } from "../../../package.json";
import { describeError, errorCode } from "../problem";
import { addAuditCommand } from "./audit";
import { addCheckCommand } from "./check";
import { addDecideCommands } from "./decide";
import { addEraseCommand } from "./erase";
import { addExportCommand } from "./export";
import { addFieldsCommand } from "./fields";
import { addLearnCommand } from "./learn";
import { addLspCommand } from "./lsp";
import { addMemoryCommand } from "./memory";
import { addOntologyCommand } from "./ontology";
import { addPipelineCommands } from "./pipeline";
import { addReportCommands } from "./report";
import { addGlobalOptions, EXIT } from "./session";
import { addTeamCommands } from "./team";
import { addWcstCommand } from "./wcst";

const program = new Command("overread")
  .description(description)
  .version(version)
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

addGlobalOptions(program);
addCheckCommand(program);
addLearnCommand(program);
addDecideCommands(program);
addPipelineCommands(program);
addTeamCommands(program);
addReportCommands(program);
addAuditCommand(program);
addExportCommand(program);
addEraseCommand(program);
addFieldsCommand(program);
addMemoryCommand(program);
addOntologyCommand(program);
addWcstCommand(program);
addLspCommand(program);

// A reader such as `head` may stop early, which is no error.
process.stdout.on("error", (error) =>
  process.exit(errorCode(error) === "EPIPE" ? undefined : EXIT.error),
);

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) process.stderr.write(`${describeError(error)}\n`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT.error;
});
