import type { Claim } from "../../documents/document";

/** What it means for a candidate that a signal fired on it. */
export interface Evidence {
  /** The words that follow "entities" or "relations". */
  readonly description: string;
  /** By how much it multiplies the odds of being wrong, until verdicts say otherwise. */
  readonly odds: number;
  /**
   * What a flag lays the fault on: the `copy`, the `claim` or the claim's `types`. A verdict on such
   * a candidate says nothing of others that merely resemble it. Unset for a hint.
   */
  readonly blames?: "copy" | "claim" | "types";
}

/** The odds are judgements in three sizes, and were fitted to nothing. */
const [HINT, LIKELY, NEARLY_SURE] = [1.5, 5, 15];

const EVIDENCE = new Map<string, Evidence>([
  flag("not-in-text", "not found in the narrative", LIKELY, "claim"),
  flag("changed-detail", "with a changed number, unit or side", NEARLY_SURE, "claim"),
  flag("assertion-mismatch", "asserted against the narrative", NEARLY_SURE, "claim"),
  flag("unsupported-answer", "that the narrative does not support", LIKELY, "claim"),
  flag("uncovered-question", "that no entity covers", HINT, "claim"),
  flag("rejected-argument", "that rest on a rejected entity", LIKELY, "claim"),
  flag("remembered-correction", "like those that were corrected", LIKELY, "claim"),
  flag("duplicate", "listed twice", NEARLY_SURE, "copy"),
  flag("ontology-violation", "that break the ontology", LIKELY, "types"),
  flag("unknown-label", "with a type or label that the ontology lacks", LIKELY, "types"),
  flag("concept-mismatch", "with a concept code that does not fit", LIKELY, "claim"),
  ["wrong-offsets", { description: "with wrong offsets", odds: HINT }],
  ["distant-arguments", { description: "whose arguments share no sentence", odds: HINT }],
  ["unasserted", { description: "that the narrative does not affirm", odds: HINT }],
]);

/** The name under which a signal is counted. On a bare claim, a mismatch is only a hint. */
export function evidenceName(code: string, claim: Claim): string {
  return code === "assertion-mismatch" && !claim.assertion?.trim() ? "unasserted" : code;
}

export function evidenceNamed(name: string): Evidence {
  return EVIDENCE.get(name) ?? { description: `on which ${name} fired`, odds: HINT };
}

function flag(
  code: string,
  description: string,
  odds: number,
  blames: Evidence["blames"],
): [string, Evidence] {
  return [code, { description, odds, blames }];
}
