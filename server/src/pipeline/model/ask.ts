import { z } from "zod";
import { parseJson } from "../../formats/json/parse";
import type { Failure, Outcome } from "./outcome";
import type { Call } from "./request";

/** Gets a call answered, by a model or from the record of an earlier run. */
export type Complete = (call: Call, isUsable: (text: string) => boolean) => Promise<Outcome>;

export type Answer<Value> = { readonly value: Value } | { readonly failure: Failure };

/** The shape of a reply: as a server is told it, and as the reply is checked. */
export interface Shape<Value> {
  readonly name: string;
  readonly schema: z.ZodType<Value>;
}

/** Asks for JSON of some shape. The prompt is given the schema, for servers that cannot enforce it. */
export async function ask<Value>(
  complete: Complete,
  shape: Shape<Value>,
  prompt: (schema: string) => string,
): Promise<Answer<Value>> {
  const schema = { ...z.toJSONSchema(shape.schema), $schema: undefined };
  const call = { prompt: prompt(JSON.stringify(schema)), format: { name: shape.name, schema } };
  const outcome = await complete(call, (text) => "value" in readReply(text, shape.schema));
  return "text" in outcome ? readReply(outcome.text, shape.schema) : outcome;
}

/** The JSON in a reply, past any thinking, prose or code fence around it. */
export function readReply<Value>(text: string, schema: z.ZodType<Value>): Answer<Value> {
  const malformed = (message: string): Answer<Value> => ({
    failure: { code: "malformed", message, detail: text },
  });
  const said = /^\s*\{/.test(text) ? text : text.replace(/^[^]*<\/think>|^\s*<think>[^]*/, "");
  const parsed = parseJson(said.slice(said.indexOf("{"), said.lastIndexOf("}") + 1));
  if ("error" in parsed) return malformed("the reply is not JSON");
  const result = schema.safeParse(parsed.value);
  if (result.success) return { value: result.data };
  const place = result.error.issues[0]?.path.join(".") ?? "";
  return malformed(`the reply does not fit its schema at "${place}"`);
}

/** A name that servers are held to, if any are listed. Another is still read, for the gates to flag. */
export function oneOf(names: readonly string[]): z.ZodString {
  return names.length > 0
    ? z
        .string()
        .trim()
        .min(1)
        .meta({ enum: [...names] })
    : words;
}

export const words = z.string().trim().min(1);
