import type { Context } from "../context";
import type { Corpus } from "./corpus";
import type { Texts } from "./texts";

/** What the ontology's features share. */
export interface OntologyContext extends Context {
  readonly texts: Texts;
  readonly corpus: Corpus;
}
