import * as vscode from "vscode";
import {
  erasedPagesRequest,
  eraseRequest,
  planErasureRequest,
  type Erasure,
} from "../server/src/protocol/erase";
import { asPlainText, PAGE_SCHEME, sourcesRequest } from "../server/src/protocol/review";
import { registerCommands } from "./commands";
import type { Node } from "./documents/nodes";
import type { Server } from "./server";

const TITLE = "Erase a Patient";

export function registerErase(context: vscode.ExtensionContext, server: Server): void {
  registerCommands(context, {
    async erase(node?: Node) {
      const erasure = node?.id ? { page: node.id } : await askWho(server);
      if (erasure) await askAndErase(server, erasure);
    },
  });
  // Also when another window or the command line has erased them.
  context.subscriptions.push(
    server.onDidChange(() => closeErasedPages(server).catch(() => undefined)),
  );
}

async function askAndErase(server: Server, erasure: Erasure): Promise<void> {
  const busy = <Result>(title: string, work: Promise<Result>): Thenable<Result> =>
    vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title },
      () => work,
    );
  const plan = await busy("Looking for the patient…", server.request(planErasureRequest, erasure));
  const listed = (lines: readonly string[]): string => lines.map((it) => `• ${it}`).join("\n");
  const detail = `This erases:\n${listed(plan.going)}\n\nOut of Overread’s reach:\n${listed(plan.staying)}`;
  const question = "Erase this patient for good?";
  if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, "Erase"))) return;
  const { staying } = await busy("Erasing the patient…", server.request(eraseRequest, erasure));
  void vscode.window.showInformationMessage(
    asPlainText(`The patient is erased. Out of Overread’s reach: ${staying.join(". ")}.`),
  );
}

/** The id is typed and not picked, since the patient may have been deleted from the file already. */
async function askWho(server: Server): Promise<Erasure | undefined> {
  const sources = await (await server.start()).sendRequest(sourcesRequest);
  const files = sources.map(({ name, uri }) => ({ label: name, uri }));
  const placeHolder = "The file that has, or had, the patient";
  const uri =
    files.length > 1
      ? (await vscode.window.showQuickPick(files, { title: TITLE, placeHolder }))?.uri
      : (files[0]?.uri ?? vscode.workspace.workspaceFolders?.[0]?.uri.toString());
  if (!uri) return undefined;
  const typed = await vscode.window.showInputBox({ title: TITLE, prompt: "The document’s id" });
  return typed?.trim() ? { uri, name: typed.trim() } : undefined;
}

async function closeErasedPages(server: Server): Promise<void> {
  const open = vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap((tab) =>
      tab.input instanceof vscode.TabInputText && tab.input.uri.scheme === PAGE_SCHEME
        ? { tab, page: tab.input.uri.toString() }
        : [],
    );
  if (open.length === 0) return;
  const erased = await server.request(erasedPagesRequest, { pages: open.map(({ page }) => page) });
  const tabs = open.filter(({ page }) => erased.includes(page)).map(({ tab }) => tab);
  if (tabs.length > 0) await vscode.window.tabGroups.close(tabs);
}
