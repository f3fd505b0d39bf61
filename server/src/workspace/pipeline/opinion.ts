import type { Subject } from "../../documents/subject";
import { PASSAGE_SIZE } from "../../pipeline/passages";
import { askVerifier, type Opinion } from "../../pipeline/stages/verdict";
import { vocabularyOf } from "../../pipeline/vocabulary";
import type { Complete } from "../../pipeline/model/ask";
import { UserError } from "../../problem";
import type { Model } from "../../protocol/model";
import type { Project } from "../project";
import { refuseIfBlind } from "../reviewer";
import { clientFor, type Access } from "./access";
import { loadPrompts } from "./prompts";

export interface OpinionRequest extends Access {
  readonly model: Model;
  readonly passageSize?: number;
}

/** What the verifier makes of one candidate. Nothing is recorded. */
export async function secondOpinion(
  project: Project,
  subject: Subject,
  request: OpinionRequest,
  signal: AbortSignal,
): Promise<Opinion> {
  refuseIfBlind(project, "shows a verdict");
  const run = new AbortController();
  signal.addEventListener("abort", () => run.abort(signal.reason));
  signal.throwIfAborted();
  const client = await clientFor(request.model, request, run);
  const complete: Complete = (call) => client.complete(call);
  const asker = {
    complete,
    prompts: await loadPrompts(project),
    vocabulary: vocabularyOf(project.policy.ontology),
  };
  const answer = await askVerifier(asker, subject, request.passageSize ?? PASSAGE_SIZE);
  if ("value" in answer) return answer.value;
  throw new UserError(`${request.model.name} gave no verdict: ${answer.failure.message}.`);
}
