import { listNarrativeFiles, readNarratives } from "../../corpus/narratives";
import type { Document } from "../../documents/document";
import { generate, type Plan } from "../../pipeline/generate";
import { PASSAGE_SIZE } from "../../pipeline/passages";
import { writeGenerated } from "../../pipeline/records";
import type { Summary } from "../../pipeline/summary";
import { UserError } from "../../problem";
import type { Model } from "../../protocol/model";
import type { Project } from "../project";
import type { Hooks, Job } from "./job";
import { runJob } from "./run";

export interface Extraction extends Job, Pick<Plan, "relations" | "questions"> {
  readonly generator: Model;
}

/** Has a model extract from narratives and, if there is a verifier, has that judge the result. */
export async function extract(project: Project, job: Extraction, hooks: Hooks): Promise<Summary> {
  if (job.skipping && !job.verifier) {
    throw new UserError(
      "Skipping blocked candidates saves a verifier's calls, and there is no verifier.",
    );
  }
  const files = await listNarrativeFiles(job.paths, hooks.report);
  const { relations, questions, passageSize = PASSAGE_SIZE } = job;
  const plan = { policy: project.policy, relations, questions, passageSize };
  return runJob<Document>(project, job, hooks, async (seat) => {
    const generator = await seat(job.generator);
    return {
      generator,
      read: (report) =>
        readNarratives(files, { fields: project.fields, erased: project.erased, report }),
      async prepare(narrative) {
        const generated = await generate(narrative, generator.askerOn(narrative), plan);
        return {
          document: generated.document,
          generated,
          write: (verdicts) => writeGenerated(generated, job.generator.name, verdicts),
        };
      },
    };
  });
}
