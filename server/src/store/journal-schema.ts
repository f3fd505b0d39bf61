import { z } from "zod";
import { TIERS } from "../gates/finding";
import { RULINGS } from "../memory/rulings";
import { CHOICES, type Entry } from "../review/entry";
import type { LogFormat } from "./log";

const mention = {
  text: z.string(),
  type: z.string(),
  offsets: z.array(z.object({ start: z.number(), end: z.number() })).optional(),
};
const qualifiers = { assertion: z.string().optional(), concept: z.string().optional() };

const claim = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("entity"), ...mention, ...qualifiers }),
  z.object({
    kind: z.literal("relation"),
    type: z.string(),
    head: z.object(mention),
    tail: z.object(mention),
    ...qualifiers,
  }),
  z.object({
    kind: z.literal("question"),
    question: z.string(),
    answer: z.string(),
    category: z.string(),
    context: z.string().optional(),
    ...qualifiers,
  }),
]);

const item = z.object({
  decision: z.enum(CHOICES),
  file: z.string(),
  title: z.string(),
  candidate: z.string(),
  document: z.string(),
  narrative: z.string(),
  claim,
  rank: z.int(),
  surroundings: z.object({
    passages: z.array(z.object({ before: z.string(), after: z.string() }).nullable()),
    facts: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  }),
  signals: z.array(z.string()),
  errorClass: z.string().optional(),
  tier: z.enum(TIERS),
  findings: z.array(z.string()),
});

const stamp = { id: z.string(), at: z.iso.datetime({ offset: true }), reviewer: z.string() };

export const JOURNAL: LogFormat<Entry> = {
  version: 1,
  schema: z.discriminatedUnion("action", [
    z.object({ ...stamp, action: z.literal("decide"), items: z.array(item) }),
    z.object({ ...stamp, action: z.literal("rule"), pattern: z.string(), ruling: z.enum(RULINGS) }),
    z.object({ ...stamp, action: z.literal("undo"), target: z.string() }),
  ]),
};
