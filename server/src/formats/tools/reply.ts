import { KINDS, PLURALS } from "../../documents/document";
import { valueAt, type JsonObject, type JsonPath } from "../json/parse";
import { dialectOf, hasCandidateList, isGrouped } from "../native/dialect";
import type { Fields } from "../native/mapping";
import { isFromApi } from "../replies/envelope";
import { EMPTY } from "../replies/failure";
import { failureBeside, repliesIn } from "../replies/find";
import { Gatherer } from "../replies/gather";
import { without, type Tool } from "./tool";

/** A record that holds a model's reply as it came, or what came in its place. */
export const reply: Tool = {
  recognises(record, fields) {
    if (hasCandidateList(record, dialectOf(record, fields))) return hasRawList(record, fields);
    const { replies, envelope } = repliesIn(record, fields);
    return replies.length > 0 || !!(envelope.stopped ?? envelope.error) || isFromApi(record);
  },

  translate(record, context) {
    const { fields, skip } = context;
    const gatherer = new Gatherer<JsonPath>(context);
    const header = headerOf(record, fields);
    if (hasCandidateList(record, dialectOf(record, fields))) {
      gatherer.addLists(record, (path) => path);
      const failure = failureBeside(record, fields, gatherer.isEmpty) ?? gatherer.failure;
      return { header, ...gatherer.lists, failure, isFromReply: true };
    }
    const { replies, envelope, others } = repliesIn(record, fields);
    for (const { at, answer } of replies) gatherer.addAnswer(answer, () => at);
    skip(["other reply to the same note", "other replies to the same note"], others);
    const failure =
      envelope.stopped ??
      (gatherer.isEmpty ? envelope.error : undefined) ??
      (replies.length > 0 ? gatherer.failure : EMPTY);
    return { header, ...gatherer.lists, failure, isFromReply: true };
  },
};

/** Text where a list should be, or entities under their types. */
export function hasRawList(record: JsonObject, fields: Fields): boolean {
  const dialect = dialectOf(record, fields);
  return (
    isGrouped(record.entities) ||
    KINDS.some((kind) => typeof valueAt(record, dialect.listPath(record, kind)) === "string")
  );
}

function headerOf(record: JsonObject, fields: Fields): JsonObject {
  const renamed = dialectOf(record, fields).rename(record, "document");
  // An API's response has a `text` or a `content` that is no narrative.
  const isOwn = typeof renamed.text === "object" && renamed.text !== null;
  const header = isOwn ? { ...without(renamed, "text"), original_text: renamed.text } : renamed;
  const lists = KINDS.map((kind) => PLURALS[kind]);
  // A batch service numbers its lines itself, and hands the user's id back as `custom_id`.
  const { id, custom_id } = header;
  const isServices = id === undefined || /^(batch|vllm)[_-]/.test(JSON.stringify(id).slice(1));
  const own = custom_id !== undefined && isServices && { original_id: id, id: custom_id };
  return { ...without(header, ...lists), ...own };
}
