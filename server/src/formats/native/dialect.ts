import { KINDS, PLURALS, type Kind } from "../../documents/document";
import { isObject, valueAt, type JsonObject, type JsonPath } from "../json/parse";

/** A way of writing the native document under other names. */
export interface Dialect {
  /** Where a record keeps its candidates of a kind. */
  listPath(record: JsonObject, kind: Kind): JsonPath;
  /** The fields of a record or a candidate, under their native names. */
  rename(fields: JsonObject, of: Kind | "document"): JsonObject;
}

export function dialectOf(record: JsonObject): Dialect {
  return !hasCandidateList(record, NATIVE) && hasCandidateList(record, PIPELINE)
    ? PIPELINE
    : NATIVE;
}

export function hasCandidateList(record: JsonObject, dialect = dialectOf(record)): boolean {
  return KINDS.some((kind) => valueAt(record, dialect.listPath(record, kind)) !== undefined);
}

export const NATIVE: Dialect = {
  listPath: (_, kind) => [PLURALS[kind]],
  rename: (fields) => fields,
};

/** The DBPM pipeline's names for the kinds. */
export const TASKS = { entity: "ner", relation: "re", question: "qa" } as const;

const PIPELINE_NAMES: Record<Kind | "document", Record<string, string>> = {
  document: { uid: "id" },
  entity: { entity: "text", category: "type", start_char: "start", end_char: "end" },
  relation: { relation: "type" },
  question: {},
};

/** The records of the DBPM pipeline. No such file is public, so this follows field names only. */
const PIPELINE: Dialect = {
  listPath(record, kind) {
    const path = ["tasks", TASKS[kind]];
    const task = valueAt(record, path);
    const list = isObject(task) && Object.keys(task).find((key) => Array.isArray(task[key]));
    return list ? [...path, list] : path;
  },
  rename(fields, of) {
    const renamed = renameFields(fields, PIPELINE_NAMES[of]);
    const status = typeof fields.verifier_status === "string" ? fields.verifier_status : "";
    const verdict = ["fail", "pass"].find((word) => status.toLowerCase().includes(word));
    return verdict && !("verdict" in renamed) ? { ...renamed, verdict } : renamed;
  },
};

/** A field that is in the way of a renamed one is kept, as `original_` and its name. */
function renameFields(fields: JsonObject, names: Record<string, string>): JsonObject {
  const moving = new Map(Object.entries(names).filter(([from]) => from in fields));
  const taken = new Set(moving.values());
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [
      moving.get(key) ?? (taken.has(key) ? `original_${key}` : key),
      value,
    ]),
  );
}
