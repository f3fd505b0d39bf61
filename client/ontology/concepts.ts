import * as vscode from "vscode";
import { conceptsRequest } from "../../server/src/protocol/ontology";
import { asPlainText, SERVER_COMMANDS, type Target } from "../../server/src/protocol/review";
import { confirm, showError } from "../commands";
import type { Server } from "../server";

interface Item extends vscode.QuickPickItem {
  readonly code: string;
}

/** Searches the table of concepts, at first for a mention's words, and corrects its code to the choice. */
export async function findConcept(server: Server, target: Target, words: string): Promise<void> {
  const value = await pickCode(server, words);
  if (value === undefined) return;
  const edit = { kind: "set", field: "concept", value };
  confirm(await server.execute(SERVER_COMMANDS.correct, target, edit));
}

function pickCode(server: Server, words: string): Promise<string | undefined> {
  const pick = vscode.window.createQuickPick<Item>();
  const search = async (query: string): Promise<void> => {
    pick.busy = true;
    const concepts = await server.request(conceptsRequest, { query });
    if (query !== pick.value) return;
    pick.busy = false;
    pick.items = concepts.map(({ code, name, type, synonyms }) => ({
      label: asPlainText(name),
      description: asPlainText([code, type].filter(Boolean).join(" · ")),
      detail: asPlainText(synonyms.slice(0, 10).join(", ")),
      alwaysShow: true,
      code,
    }));
  };
  pick.title = "Correct the concept";
  pick.placeholder = "A name, a synonym or a code";
  pick.value = words;
  pick.onDidChangeValue((query) => search(query).catch(showError));
  pick.show();
  search(words).catch(showError);
  return new Promise<string | undefined>((resolve) => {
    pick.onDidAccept(() => resolve(pick.selectedItems[0]?.code));
    pick.onDidHide(() => resolve(undefined));
  }).finally(() => pick.dispose());
}
