import { z } from "zod";
import type { OntologyDefinition } from "../ontology/ontology";
import { readJsonFile } from "./json/file";

const name = z.string().trim().min(1);

const ontologySchema = z.object({
  pairs: z.array(z.object({ head: name, tail: name, relations: z.array(name) })),
  aliases: z.record(z.string(), name).default({}),
  typeAliases: z.record(z.string(), name).default({}),
  questions: z.record(z.string(), z.array(name)).default({}),
});

export function readOntology(file: string): OntologyDefinition {
  return readJsonFile(file, ontologySchema);
}
