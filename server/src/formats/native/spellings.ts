import type { Kind } from "../../documents/document";
import { valueAt, type JsonObject, type JsonPath } from "../json/parse";
import type { Names } from "./mapping";

/** For each native name, the other names that it goes by, the likeliest first. */
export type Spellings = Readonly<Record<string, readonly string[]>>;

const list = (names: string): string[] => names.split(" ");

/** Names for a document's id that cannot be taken for a candidate's. */
export const DOCUMENT_IDS = list(
  "document_id doc_id note_id report_id record_id uid patient_uid pmid document doc",
);
/** Names for a narrative that cannot be taken for a mention. */
export const NARRATIVES = list(
  "narrative note_text document_text full_text source_text report_text input_text clinical_note note",
);
/** Names for a mention that cannot be taken for a narrative. */
export const MENTIONS = list(
  "mention entity_text mention_text extraction_text span_text entity_name word term phrase",
);

const JUDGED: Spellings = {
  id: [],
  verdict: list("verifier_status judgement judgment is_correct correct"),
  verdict_source: [],
  confidence: list("score probability prob"),
  assertion: list("assertion_status polarity"),
  concept: list("concept_id cui code"),
};

const end = (name: string, others: string): Spellings => {
  const stems = [name, ...list(others)];
  const each = (ending: string): string[] => stems.map((stem) => `${stem}_${ending}`);
  return {
    [name]: [...list(others), ...each("text"), ...each("entity")],
    [`${name}_type`]: [...each("type"), ...each("label")],
    [`${name}_id`]: each("id"),
  };
};

export const SPELLINGS: Record<Kind | "document", Spellings> = {
  document: {
    id: DOCUMENT_IDS,
    text: [...NARRATIVES, ...list("content body passage sentence abstract patient input")],
  },
  entity: {
    text: [...MENTIONS, ...list("entity name value span")],
    type: list(
      "label entity_type entity_label entity_group extraction_class category class tag entity",
    ),
    start: list("start_char start_offset start_pos start_index start_idx char_start begin"),
    end: list("end_char end_offset end_pos end_index end_idx char_end stop"),
    spans: list("offsets"),
    ...JUDGED,
    id: list("entity_id"),
  },
  relation: {
    ...end("head", "subject source from arg1 entity1 subj"),
    ...end("tail", "object target to arg2 entity2 obj child"),
    type: list("relation predicate relation_type relationship relationship_type label rel"),
    ...JUDGED,
  },
  question: {
    question: list("q query"),
    answer: list("a answers response"),
    category: list("type label"),
    context: list("evidence"),
    error_class: [],
    ...JUDGED,
  },
};

export const LISTS: Record<Kind, readonly string[]> = {
  entity: list(
    "entities ents named_entities extracted_entities mentions extractions ner annotations spans",
  ),
  relation: list("relations relationships triples triplets rels"),
  question: list("questions qa qas qa_pairs"),
};

/** The same for `Start Char`, `startChar` and `start_char`. */
export function plain(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, "");
}

/** The key that spells the first of some names that any key does. */
export function keyFor(keys: readonly string[], names: readonly string[]): string | undefined {
  const plainKeys = keys.map(plain);
  for (const name of names) {
    const key = keys.includes(name) ? name : keys[plainKeys.indexOf(plain(name))];
    if (key !== undefined) return key;
  }
  return undefined;
}

/** Where a name from the settings leads, if anywhere. */
export function pathTo(fields: JsonObject, name: string): JsonPath | undefined {
  const key = keyFor(Object.keys(fields), [name]);
  if (key !== undefined) return [key];
  const path = name.split(".").map((part) => (/^\d+$/.test(part) ? Number(part) : part));
  return valueAt(fields, path) === undefined ? undefined : path;
}

/** Where an object keeps each native field that it has: as mapped, or else as usually spelt. */
export function findFields(
  fields: JsonObject,
  of: Kind | "document",
  mapped: Names = {},
): ReadonlyMap<string, JsonPath> {
  const found = new Map<string, JsonPath>();
  for (const [native, name] of Object.entries(mapped)) {
    const path = name === undefined ? undefined : pathTo(fields, name);
    if (path) found.set(native, path);
  }
  if (found.size === 0) return usualFields(Object.keys(fields), of);
  const taken = new Set(Array.from(found.values(), (path) => path.join(".")));
  const rest = Object.keys(fields).filter((key) => !taken.has(key));
  return new Map([...usualFields(rest, of), ...found]);
}

/** A file's objects have few shapes, and millions of instances. */
const byShape = new Map<string, ReadonlyMap<string, JsonPath>>();
const MOST_SHAPES = 1000;

function usualFields(
  keys: readonly string[],
  of: Kind | "document",
): ReadonlyMap<string, JsonPath> {
  const shape = `${of}\0${keys.join("\0")}`;
  const known = byShape.get(shape);
  if (known) return known;
  const found = new Map<string, JsonPath>();
  let free = keys;
  for (const [native, others] of Object.entries(SPELLINGS[of])) {
    const key = keyFor(free, [native, ...others]);
    if (key !== undefined) found.set(native, [key]);
    free = free.filter((each) => each !== key);
  }
  if (byShape.size >= MOST_SHAPES) byShape.clear();
  byShape.set(shape, found);
  return found;
}

/** For each kind, whether a key is another spelling of one of its native fields. */
const byKey = {
  document: new Map<string, boolean>(),
  entity: new Map<string, boolean>(),
  relation: new Map<string, boolean>(),
  question: new Map<string, boolean>(),
};

/** A native file has none, and is read without a look at its shapes. */
function hasOtherSpelling(fields: JsonObject, of: Kind | "document"): boolean {
  const known = byKey[of];
  for (const key in fields) {
    let isOther = known.get(key);
    if (isOther === undefined) {
      isOther = [...usualFields([key], of).keys()].some((native) => native !== key);
      if (known.size < MOST_SHAPES) known.set(key, isOther);
    }
    if (isOther) return true;
  }
  return false;
}

/** The fields under their native names. One that is in the way is kept, as `original_` and its name. */
export function respell(fields: JsonObject, of: Kind | "document", mapped?: Names): JsonObject {
  if (!mapped && !hasOtherSpelling(fields, of)) return fields;
  const moving = [...findFields(fields, of, mapped)].filter(
    ([native, path]) => path.length > 1 || path[0] !== native,
  );
  if (moving.length === 0) return fields;
  const natives = new Set(moving.map(([native]) => native));
  const renamed = new Map(moving.map(([native, path]) => [path.join("\0"), native]));
  // A `score` may be more than a confidence, so it stays under its own name too.
  for (const [key, native] of renamed) if (native === "confidence") renamed.delete(key);
  const kept = Object.entries(fields).map(
    ([key, value]) =>
      [renamed.get(key) ?? (natives.has(key) ? `original_${key}` : key), value] as const,
  );
  const moved = moving.map(([native, path]) => [native, valueAt(fields, path)] as const);
  return Object.fromEntries([...kept, ...moved]);
}
