import type { Candidate, Kind } from "../../documents/document";
import type { JsonObject } from "../json/parse";
import { SCHEMAS } from "./schema";

/** What a verifier or a review adds says nothing of which mention is meant. */
const ADDED =
  /^(original_|verifier|blocked|tier$|risk$|decision$|reviewer$|reason$|basis$|note$|guessed$|added$|carried$|disputed$|adjudicated$)/;

/** A candidate's fields that Overread does not know, where they are words, counts or flags. */
export function traitsOf(fields: JsonObject, kind: Kind): Candidate["traits"] {
  let traits: Record<string, string | number | boolean> | undefined;
  for (const [name, value] of Object.entries(fields)) {
    if (name in SCHEMAS[kind].shape || ADDED.test(name)) continue;
    if (typeof value === "string" || typeof value === "boolean")
      traits = { ...traits, [name]: value };
    else if (typeof value === "number" && Number.isInteger(value))
      traits = { ...traits, [name]: value };
  }
  return traits;
}
