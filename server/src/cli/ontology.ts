import type { Command } from "commander";
import { check } from "./ontology/check";
import { explainTriple, show } from "./ontology/explain";
import { fit } from "./ontology/fit";
import { suggest } from "./ontology/suggest";
import { forceOption } from "./output";
import { formatOption, parseCount } from "./session";

export function addCommands(program: Command): void {
  const ontology = program.command("ontology").description("check, explain and draft ontologies");
  ontology
    .command("check")
    .description("list the problems in ontology files, and exit with 1 if there are any")
    .argument("<file...>", "ontology files")
    .action(check);
  ontology
    .command("explain")
    .description("trace how the ontology judges a relation")
    .argument("<head>", "the head's type")
    .argument("<label>", "the relation's label")
    .argument("<tail>", "the tail's type")
    .addOption(formatOption("text", "json"))
    .action(explainTriple);
  ontology
    .command("fit")
    .description("count violations, unlisted pairs, unmapped names and mentions with several codes")
    .argument("<path...>", "files or folders of extractions")
    .addOption(formatOption("text", "json"))
    .action(fit);
  ontology
    .command("suggest")
    .description("draft an ontology from extractions and their decisions, or from brat's schema")
    .argument("<path...>", "files or folders of extractions, or one annotation.conf")
    .option("--min-count <n>", "leave out rarer triples that no one has judged", parseCount, 1)
    .option("--out <file>", "write the draft here, in place of printing it")
    .addOption(forceOption())
    .action(suggest);
  ontology
    .command("show")
    .description("print the ontology in force, as a start for your own")
    .action(show);
}
