import { randomUUID } from "node:crypto";
import { KINDS, PLURALS } from "../../documents/document";
import {
  isObject,
  parseJson,
  replaceInexactNumbers,
  valueAt,
  type JsonObject,
} from "../json/parse";
import type { SourceRecord } from "../record";
import { fieldsOf } from "./dialect";

/**
 * A record as one line of the native format, with its narrative and with fields added to each
 * candidate, in their order. Unknown fields and unreadable candidates stay as they were.
 */
export function writeNativeRecord(record: SourceRecord, additions: readonly JsonObject[]): string {
  // Numbers that would be rounded or respelt travel as marked strings.
  const mark = randomUUID();
  const parsed = parseJson(replaceInexactNumbers(record.json, (it) => `"${mark}${it}"`));
  const source = "value" in parsed && isObject(parsed.value) ? parsed.value : {};
  const added = new Map(record.paths.map((path, index) => [path.join(), additions[index]]));
  const { dialect } = record;
  const written: JsonObject = { ...dialect.rename(source, "document"), text: record.document.text };
  for (const kind of KINDS) {
    const path = dialect.listPath(source, kind);
    const items = valueAt(source, path);
    if (!Array.isArray(items)) continue;
    written[PLURALS[kind]] = items.map((item: unknown, index) => {
      const fields = added.get([...path, index].join());
      const original = fieldsOf(item, kind, dialect) ?? {};
      return fields ? withFields(original, fields) : item;
    });
    if (path.join() !== PLURALS[kind]) removeList(written, path.map(String));
  }
  return `${JSON.stringify(written).replace(new RegExp(`"${mark}([^"]+)"`, "g"), "$1")}\n`;
}

/** A field of the input that has an added field's name is kept, as `original_` and its name. */
function withFields(original: JsonObject, fields: JsonObject): JsonObject {
  const merged = { ...original };
  for (const [name, value] of Object.entries(fields)) {
    if (name in original && JSON.stringify(original[name]) !== JSON.stringify(value)) {
      let kept = `original_${name}`;
      while (kept in merged) kept = `original_${kept}`;
      merged[kept] = original[name];
    }
    merged[name] = value;
  }
  return merged;
}

/** Removes a list that has moved, and each object that held nothing else. */
function removeList(holder: JsonObject, [key = "", ...rest]: string[]): void {
  const inner = holder[key];
  if (isObject(inner)) removeList(inner, rest);
  if (!isObject(inner) || Object.keys(inner).length === 0) Reflect.deleteProperty(holder, key);
}
