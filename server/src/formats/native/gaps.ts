import * as z from "zod";
import type { JsonObject } from "../json/parse";

const errorSchema = z.object({
  stage: z.string(),
  code: z.string(),
  message: z.string().optional(),
});

/** The stage of an error that was found in reading a reply, and not in making the call. */
const READING = "reading";

/** What a record's `extraction_errors` come to, so that a failed call never passes for "none found". */
export function describeGaps({ extraction_errors: given }: JsonObject): string | undefined {
  if (!Array.isArray(given) || given.length === 0) return undefined;
  const errors = z.array(errorSchema).safeParse(given).data;
  if (!errors) return 'it has "extraction_errors"';
  const read = errors.find(({ stage }) => stage === READING)?.message;
  const causes = errors.map(({ stage, code }) => `${stage} (${code})`);
  return read ?? `a call failed for its ${[...new Set(causes)].join(", ")}`;
}

/** The field that keeps a document failed when it is written and read again. */
export function gapFields(record: JsonObject, gaps: string | undefined): JsonObject {
  if (gaps === undefined || describeGaps(record) !== undefined) return {};
  return { extraction_errors: [{ stage: READING, code: "unread", message: gaps }] };
}
