import { RequestType } from "vscode-languageserver-protocol";
import * as z from "zod";
import type { CandidateList, ConceptView, FitView, StepView } from "./ontology-views";
import { targetSchema } from "./review";

export const ONTOLOGY_LANGUAGE = "overread-ontology";
/** The kind of the code action "Explain this mapping". */
export const EXPLAIN_KIND = "quickfix.explain";

/** For `workspace/executeCommand`. Each says what it did in a message. */
export const ONTOLOGY_COMMANDS = {
  /** Argument: an amendment to the ontology in force. A built-in one is first copied to the project. */
  amend: "overread.server.amendOntology",
  /** Argument: the URI of an ontology file, to be named in the settings. */
  use: "overread.server.useOntology",
} as const;

const name = z.string().trim().min(1);
const role = z.enum(["type", "label"]);

export const amendment = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("permit"), head: name, label: name, tail: name }),
  z.object({ kind: z.literal("alias"), role, name, of: name }),
  z.object({ kind: z.literal("declare"), role, name }),
]);

export const explainParams = z.object({ head: z.string(), label: z.string(), tail: z.string() });
export type ExplainParams = z.output<typeof explainParams>;
export const explainRequest = new RequestType<ExplainParams, StepView[], void>(
  "overread/ontology/explain",
);

export const fitParams = z.object({});
export const fitRequest = new RequestType<z.output<typeof fitParams>, FitView, void>(
  "overread/ontology/fit",
);

/** Keys come from a `FitView` or a code lens. Their candidates are listed in the keys' order. */
export const candidatesParams = z.object({ keys: z.array(z.string()) });
export const candidatesRequest = new RequestType<
  z.output<typeof candidatesParams>,
  CandidateList,
  void
>("overread/ontology/candidates");

export const conceptsParams = z.object({ query: z.string() });
export const conceptsRequest = new RequestType<
  z.output<typeof conceptsParams>,
  ConceptView[],
  void
>("overread/ontology/concepts");

export const fromOntologyPanel = z.discriminatedUnion("type", [
  z.object({ type: z.literal("loaded") }),
  z.object({ type: z.literal("open") }),
  z.object({ type: z.literal("list"), keys: z.array(z.string()).readonly() }),
  z.object({ type: z.literal("reveal"), target: targetSchema }),
  z.object({ type: z.literal("explain"), triple: explainParams }),
  z.object({ type: z.literal("amend"), amendment }),
]);

export type FromOntologyPanel = z.output<typeof fromOntologyPanel>;
