import path from "node:path";
import { Uri, window } from "vscode";
import { liveParams, liveRequest } from "../../server/src/protocol/pipeline";
import { asPlainText } from "../../server/src/protocol/review";
import type { Models } from "../pipeline/models";
import { requestAttended } from "../pipeline/requests";
import { readLimits } from "../pipeline/settings";
import type { Server } from "../server";

/** Has the user's model play the task. Returns the study's folder, unless the user backed out. */
export async function runLive(
  server: Server,
  models: Models,
  suggested: string,
): Promise<Uri | undefined> {
  const model = await models.require("model");
  if (!model) return undefined;
  const asking = { title: `Run with ${model.name}`, ignoreFocusOut: true };
  const repetitions = await window.showInputBox({
    ...asking,
    prompt: "How many repetitions? Each takes 36 calls, and the published study has 130.",
    value: "10",
    validateInput: (text) =>
      liveParams.shape.repetitions.safeParse(Number(text)).success
        ? undefined
        : "Expected a whole number from 1 to 10,000.",
  });
  if (!repetitions) return undefined;
  const folder = await window.showInputBox({
    ...asking,
    prompt: "The study's folder. Repetitions that it already has are kept.",
    value: suggested,
    validateInput: (text) => (text.trim() ? undefined : "Name a folder."),
  });
  if (!folder) return undefined;
  const study = Uri.file(path.resolve(suggested, "..", folder.trim()));
  const params = {
    model,
    limits: readLimits(),
    study: study.toString(),
    repetitions: Number(repetitions),
  };
  const lines = await requestAttended(
    server,
    `Sorting cards with ${model.name}`,
    liveRequest,
    params,
  );
  const said = lines?.join(" ") ?? "Cancelled. Run it again on the same folder to resume.";
  void window.showInformationMessage(asPlainText(said));
  return lines && study;
}
