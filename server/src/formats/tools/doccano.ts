import { z } from "zod";
import { valueAt } from "../json/parse";
import { offset, text } from "../native/schema";
import { listReader, listsWith, UNLABELLED, without, type Tool } from "./tool";

const entitySchema = z.looseObject({
  label: text.optional(),
  start_offset: offset,
  end_offset: offset,
});
const relationSchema = z.looseObject({
  id: text.optional(),
  from_id: text,
  to_id: text,
  type: text.default(UNLABELLED),
});
const tripleSchema = z.tuple([offset, offset, text]);

/** It gives no words, and a span that was drawn in the browser counts UTF-16 units. */
export const doccano: Tool = {
  recognises(record) {
    if ("entities" in record) {
      const first = valueAt(record, ["entities", 0]);
      const keys = listsWith(record, "entities", "start_offset") ? Object.keys(first ?? {}) : [];
      return keys.length > 0 && keys.every((key) => key === "id" || key in entitySchema.shape);
    }
    const labels = record.label ?? record.labels;
    if (!Array.isArray(labels) || typeof (record.text ?? record.data) !== "string") return false;
    return "Comments" in record || tripleSchema.safeParse(labels[0]).success;
  },

  translate(record, context) {
    const list = listReader(record, context);
    const key = "label" in record ? "label" : "labels";
    const labels: unknown[] = Array.isArray(record[key]) ? record[key] : [];
    const triples = labels.flatMap((label, index) => {
      const [start, end, type] = tripleSchema.safeParse(label).data ?? [];
      if (type !== undefined) return [{ fields: { type, start, end }, at: [key, index] }];
      if (typeof label === "string") context.skip("document-level label");
      else context.complain([key, index], `label ${index + 1} is not [start, end, "type"].`);
      return [];
    });
    const entities = list(["entities"], "entity", entitySchema).map(({ value, at }) => {
      const { label: type, start_offset: start, end_offset: end, ...rest } = value;
      return { fields: { ...rest, type, start, end }, at, main: [...at, "label"] };
    });
    const relation = list(["relations"], "relation", relationSchema).map(({ value, at }) => {
      // Entities and relations are numbered apart, so their ids would clash.
      const { id, from_id: head_id, to_id: tail_id, ...rest } = value;
      return {
        fields: { id: id && `r${id}`, head_id, tail_id, ...rest },
        at,
        main: [...at, "type"],
      };
    });
    if (Array.isArray(record.Comments)) context.skip("comment", record.Comments.length);
    if (Array.isArray(record.cats)) context.skip("document-level label", record.cats.length);
    const narrative = "text" in record ? "text" : "data";
    const header = {
      text: record[narrative],
      ...without(record, narrative, key, "entities", "relations"),
    };
    return { header, entity: [...triples, ...entities], relation, unit: "UTF-16 units" };
  },
};
