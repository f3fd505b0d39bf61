import * as vscode from "vscode";
import { asPlainText } from "../../server/src/protocol/review";
import { introduceRequest, namesRequest, reviewerRequest } from "../../server/src/protocol/team";
import type { Server } from "../server";

const ASKING = {
  title: "Your name, as colleagues will see it on your decisions",
  ignoreFocusOut: true,
};

/** Asks whose journal to write, and says whether the reviewer answered. */
export async function askName(server: Server): Promise<boolean> {
  const chosen = await chooseAmong(await server.request(namesRequest, {}));
  if (chosen === undefined) return false;
  const { name, role } = await server.request(introduceRequest, { name: chosen });
  const settings = vscode.workspace.getConfiguration("overread");
  // The setting outranks a project's name, so it has to follow.
  if (settings.get<string>("reviewer")) await settings.update("reviewer", chosen, true);
  else
    vscode.window.setStatusBarMessage(
      asPlainText(`Reviewing as ${name}${role && ` (${role})`}`),
      8000,
    );
  return true;
}

/** Asks only if the project does not know the reviewer yet. */
export async function requireName(server: Server): Promise<void> {
  const { isIntroduced } = await server.request(reviewerRequest, {});
  if (!isIntroduced && !(await askName(server)))
    throw new Error("Decisions are saved under your name. Give one to go on.");
}

async function chooseAmong(
  offers: readonly { name: string; source: string }[],
): Promise<string | undefined> {
  const items = [
    ...offers.map(({ name, source }) => ({ name, label: asPlainText(name), description: source })),
    { name: undefined, label: "Another name…", alwaysShow: true },
  ];
  const picked = await vscode.window.showQuickPick(items, ASKING);
  if (!picked) return undefined;
  const validateInput = (text: string): string | undefined =>
    text.trim() ? undefined : "Type a name.";
  return picked.name ?? vscode.window.showInputBox({ ...ASKING, validateInput });
}
