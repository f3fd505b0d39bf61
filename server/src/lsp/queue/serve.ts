import * as z from "zod";
import { targetSchema } from "../../protocol/review";
import { queueRequest, stepRequest, vocabularyRequest } from "../../protocol/workbench";
import type { Context } from "../context";
import { serve } from "../requests";
import { queueSettingsSchema } from "../schemas";
import { namesUnder } from "../sweep/swept";

const stepSchema = z.union([
  z.enum(["current", "next", "onward", "previous", "skip"]),
  targetSchema,
]);

export function serveQueue({ connection, review, queue, sweep }: Context): void {
  serve(connection, queueRequest, queueSettingsSchema, (settings) => queue.view(settings));

  serve(
    connection,
    stepRequest,
    queueSettingsSchema.extend({ step: stepSchema }),
    async ({ step, ...settings }) => (await queue.step(settings, step)) ?? null,
  );

  serve(connection, vocabularyRequest, z.object({}), async () => {
    const swept = await sweep.ready();
    const { ontology, hasOwnOntology } = (await review.snapshot()).project.policy;
    const declared = (hasOwnOntology ? ontology.definition.pairs : []).flatMap(
      ({ head, tail, relations }) => relations.map((label) => [head, label, tail] as const),
    );
    const names = (heading: string, more: readonly string[] = []): string[] => [
      ...new Set([...namesUnder(swept, heading).flat(), ...more]),
    ];
    const triples = new Map(
      [...namesUnder(swept, "triple"), ...declared].map((it) => [it.join("\t"), it]),
    );
    return {
      types: {
        entity: names(
          "entity",
          declared.flatMap(([head, , tail]) => [head, tail]),
        ),
        relation: names(
          "relation",
          declared.map(([, label]) => label),
        ),
        question: names("question"),
      },
      assertions: names("assertion", ["present", "absent", "possible", "hypothetical", "family"]),
      triples: [...triples.values()],
    };
  });
}
