import { KINDS, PLURALS, type Kind } from "../../documents/document";
import type { Item } from "../format";
import { isObject, parseJson, valueAt, type JsonObject, type JsonPath } from "../json/parse";
import { dialectOf, fieldsOf, hasCandidateList } from "../native/dialect";
import { show } from "../native/fields";
import type { Fields } from "../native/mapping";
import { findFields, pathTo } from "../native/spellings";
import { without, type Tool, type ToolContext } from "./tool";

/** A record that holds a model's reply as it came: JSON in a string, or entities under their types. */
export const reply: Tool = {
  recognises: (record, fields) =>
    isGrouped(record.entities) || repliesIn(record, fields).length > 0,

  translate(record, context) {
    const { fields } = context;
    const lists: Record<Kind, Item<JsonPath>[]> = { entity: [], relation: [], question: [] };
    const replies = repliesIn(record, fields);
    for (const found of replies) {
      const parsed = parseJson(found.json);
      if ("error" in parsed) {
        context.complain(
          found.at,
          `the reply in "${found.at.join(".")}" is ${parsed.error.message}`,
        );
        continue;
      }
      const whole = isObject(parsed.value)
        ? parsed.value
        : asRecord(parsed.value, found.kind, fields);
      addCandidates(lists, whole, context, () => found.at);
    }
    // Lists that were already parsed may stand beside one that was not.
    const rest = without(
      record,
      ...replies.flatMap(({ at, kind }) => (kind ? at.map(String) : [])),
    );
    addCandidates(lists, rest, context, (path) => path);
    return { header: dialectOf(record, fields).rename(record, "document"), ...lists };
  },
};

interface Reply {
  readonly at: JsonPath;
  readonly json: string;
  /** Set if the string stands where a list of this kind should. */
  readonly kind?: Kind;
}

function repliesIn(record: JsonObject, fields: Fields): Reply[] {
  const inPlace = KINDS.flatMap((kind) => {
    const name = fields[PLURALS[kind]];
    const at = (name === undefined ? undefined : pathTo(record, name)) ?? [PLURALS[kind]];
    const json = jsonIn(valueAt(record, at));
    return json === undefined ? [] : [{ at, json, kind }];
  });
  if (inPlace.length > 0) {
    return inPlace.filter(
      ({ at }, index) => inPlace.findIndex((it) => it.at.join() === at.join()) === index,
    );
  }
  const isNative = KINDS.some((kind) => PLURALS[kind] in record);
  if (isNative || hasCandidateList(record, dialectOf(record, fields))) return [];
  const narrative = findFields(record, "document", { text: fields.text }).get("text")?.[0];
  // The last, since a prompt that comes before it may show an example.
  return Array.from(stringsIn(record, []))
    .filter(
      ({ at, json }) =>
        at[0] !== narrative && !/prompt/i.test(at.join()) && holdsCandidates(json, fields),
    )
    .slice(-1);
}

const DEEPEST = 6;

function* stringsIn(value: unknown, at: JsonPath): Generator<Reply> {
  const json = jsonIn(value);
  if (json !== undefined) yield { at, json };
  if (typeof value !== "object" || !value || at.length === DEEPEST) return;
  for (const [key, inner] of Object.entries(value)) {
    yield* stringsIn(inner, [...at, Array.isArray(value) ? Number(key) : key]);
  }
}

/** What is inside a string's code fence, even an unclosed one, or the string if it opens as JSON. */
function jsonIn(value: unknown): string | undefined {
  if (typeof value !== "string") return undefined;
  const inside = /```\w*\s*([[{][^]*?)(?:```|$)/.exec(value)?.[1];
  return inside ?? (/^\s*(\{\s*["'}]|\[\s*["'{[\]])/.test(value) ? value : undefined);
}

function holdsCandidates(json: string, fields: Fields): boolean {
  const parsed = parseJson(json);
  if ("error" in parsed)
    return /["'](entities|relations|questions|text|entity|head|subject)["']\s*:/.test(json);
  const { value } = parsed;
  if (isObject(value)) return hasCandidateList(value, dialectOf(value, fields));
  return Array.isArray(value) && kindOfItem(value[0], fields) !== undefined;
}

function asRecord(list: unknown, kind: Kind | undefined, fields: Fields): JsonObject {
  return { [PLURALS[kind ?? kindOfItem(valueAt(list, [0]), fields) ?? "entity"]]: list };
}

/** The kind of candidate that an object has the fields of. */
export function kindOfItem(item: unknown, fields: Fields): Kind | undefined {
  if (!isObject(item)) return undefined;
  const has = (kind: Kind, ...names: string[]): boolean => {
    const found = findFields(item, kind, fields[kind]);
    return names.every((name) => found.has(name) || found.has(`${name}_id`));
  };
  if (has("relation", "head", "tail")) return "relation";
  if (has("question", "question", "answer")) return "question";
  return has("entity", "text", "type") ? "entity" : undefined;
}

function addCandidates(
  lists: Record<Kind, Item<JsonPath>[]>,
  record: JsonObject,
  { fields, complain }: ToolContext,
  placeOf: (path: JsonPath) => JsonPath,
): void {
  const dialect = dialectOf(record, fields);
  for (const kind of KINDS) {
    const path = dialect.listPath(record, kind);
    const items = valueAt(record, path) ?? [];
    const add = (list: unknown[], from: JsonPath, more?: JsonObject): void =>
      list.forEach((item, index) => {
        const [at, named] = [placeOf([...from, index]), fieldsOf(item, kind, dialect)];
        if (named) lists[kind].push({ fields: { ...more, ...named }, at });
        else complain(at, `${kind} ${index + 1} is ${show(item)}, not an object.`);
      });
    if (Array.isArray(items)) add(items, path);
    else if (kind === "entity" && isGrouped(items)) {
      for (const [type, list] of Object.entries(items)) add(list, [...path, type], { type });
    } else {
      complain(
        placeOf(path),
        `"${path.join(".")}" is ${show(items)}, not a list of ${PLURALS[kind]}.`,
      );
    }
  }
}

/** Such as `{"Drug": ["aspirin"], "Symptom": []}`. */
function isGrouped(value: unknown): value is Record<string, unknown[]> {
  return isObject(value) && Object.values(value).every(Array.isArray);
}
