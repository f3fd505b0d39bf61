import path from "node:path";
import { readTextFile } from "../../formats/json/file";
import { isJsonOntology } from "../../formats/ontology";
import { BUILT_IN } from "../../ontology/built-in";
import type { Traced } from "../../ontology/explain";
import { errorsOf } from "../../ontology/language/flaws";
import { compile } from "../../ontology/language/source";
import type { Project } from "../project";

/** The ontology that checks a project, and the file in which it can be read. */
export interface InForce extends Traced {
  readonly file: string;
}

/** The bundle lies in `dist`, beside the ontologies that are shipped with it. */
const SHIPPED = path.join(__dirname, "..", "ontologies");

export function savedOntology({ ontologyFile: file, policy }: Project): InForce {
  if (!file) {
    const source = BUILT_IN[policy.name];
    return {
      file: path.join(SHIPPED, `${policy.name}.ontology`),
      ontology: source.ontology,
      source,
    };
  }
  const source = isJsonOntology(file) ? undefined : compile(readTextFile(file));
  // The file may have been broken since the project was opened.
  if (!source || errorsOf(source).length > 0) return { file, ontology: policy.ontology };
  return { file, ontology: source.ontology, source };
}
