import * as z from "zod";
import { parseJson } from "./json/parse";
import type { SourceRecord } from "./record";

const setAside = z.object({ answer: z.enum(["reject", "ignore"]) });

/** Whether an annotator rejected or ignored a whole record, as Prodigy lets them. */
export function isSetAside({ json }: SourceRecord): boolean {
  const parsed = parseJson(json);
  return "value" in parsed && setAside.safeParse(parsed.value).success;
}
