import { z } from "zod";
import type { JsonObject } from "../json/parse";

const errorsSchema = z.array(z.object({ stage: z.string(), code: z.string() })).min(1);

/** What a record's `extraction_errors` come to, so that a failed call never passes for "none found". */
export function describeGaps({ extraction_errors: given }: JsonObject): string | undefined {
  const errors = given === undefined ? undefined : errorsSchema.safeParse(given).data;
  const causes = errors?.map(({ stage, code }) => `${stage} (${code})`);
  return causes && `a call failed for its ${[...new Set(causes)].join(", ")}`;
}
