import path from "node:path";
import { FileType, type Uri, window, workspace } from "vscode";
import * as z from "zod";
import { questionSchema, type Consent } from "../server/src/protocol/output";

const refusal = z.object({ data: questionSchema });

/**
 * Makes a request that writes an output. Where that would cost a file, it asks, and on a yes makes
 * it again. Unset after a no.
 */
export async function askingToReplace<Result>(
  send: (consent: Consent | undefined) => Thenable<Result>,
  consent?: Consent,
): Promise<Result | undefined> {
  try {
    return await send(consent);
  } catch (error) {
    const question = refusal.safeParse(error).data?.data;
    if (!question) throw error;
    const { file, reason } = question;
    const options = { modal: true, detail: reason.charAt(0).toUpperCase() + reason.slice(1) };
    const yes = await window.showWarningMessage(
      `Replace ${path.basename(file)}?`,
      options,
      "Replace",
    );
    return yes && askingToReplace(send, question.consent);
  }
}

/** A save dialog returns a file that exists only after asking. It does not ask about a folder. */
export async function consentFromDialog(chosen: Uri): Promise<Consent | undefined> {
  const stat = await workspace.fs.stat(chosen).then(undefined, () => undefined);
  return stat && stat.type & FileType.File ? "replace" : undefined;
}
