import * as z from "zod";
import { entitySchema, questionSchema, relationSchema } from "./schema";

const name = z.string().trim().min(1);
const place = (what: string): z.ZodOptional<z.ZodString> => name.optional().describe(what);

function namesFor(schema: z.ZodObject, what: string): z.ZodOptional<z.ZodType<Names>> {
  const shape = Object.keys(schema.shape).map((field) => [field, name.optional()] as const);
  return z.strictObject(Object.fromEntries(shape)).optional().describe(what);
}

/** For each native field, the name that a file gives it. */
export type Names = Readonly<Record<string, string | undefined>>;

export const fieldsSchema = z
  .strictObject({
    id: place("The document's id."),
    text: place("The narrative."),
    entities: place("The list of entities."),
    relations: place("The list of relations."),
    questions: place("The list of questions."),
    entity: namesFor(entitySchema, "An entity's fields."),
    relation: namesFor(relationSchema, "A relation's fields."),
    question: namesFor(questionSchema, "A question's fields."),
  })
  .describe("What your JSON fields or CSV columns are called. A dot leads into an object: a.b.");

/** The `fields` of the settings. */
export type Fields = z.output<typeof fieldsSchema>;
