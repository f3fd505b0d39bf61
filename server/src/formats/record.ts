import type { Document } from "../documents/document";
import type { Problem } from "../problem";
import type { JsonPath } from "./json/parse";
import type { JsonRecord } from "./json/values";

/** A document, with the record that it was read from. */
export interface SourceRecord extends JsonRecord {
  readonly document: Document;
  /** Where each of the document's candidates is written in the record. */
  readonly paths: readonly JsonPath[];
  /** The file that holds the narrative, if the record does not. */
  readonly narrativeFile?: string;
}

/** Hears of bad input. Reading goes on after it. */
export type Report = (problem: Problem) => void;
