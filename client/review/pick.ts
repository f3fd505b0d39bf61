import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import { asPlainText } from "../../server/src/protocol/review";

/** One of some names, or a new one as it is typed. Nothing if the reviewer escapes. */
export function pickName(
  title: string,
  names: readonly string[],
  current = "",
): Promise<string | undefined> {
  const picker = vscode.window.createQuickPick<vscode.QuickPickItem & { name: string }>();
  const known = names.map((name) => ({
    name,
    label: asPlainText(name),
    description: name === current ? "now" : undefined,
  }));
  picker.title = asPlainText(title);
  picker.placeholder = "Choose one, or type a new one";
  picker.items = known;
  picker.onDidChangeValue((typed) => {
    const name = typed.trim();
    const isKnown = known.some((it) => it.name.toLowerCase().startsWith(name.toLowerCase()));
    picker.items = isKnown
      ? known
      : [...known, { name, label: asPlainText(name), description: "new" }];
  });
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      resolve(picker.selectedItems[0]?.name);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
  });
}

/** The selected words of a page. */
export function selectedWords({
  document,
  selection,
}: vscode.TextEditor): { range: Range; text: string } | undefined {
  const text = document.getText(selection).trim();
  const plain = ({ line, character }: vscode.Position): Range["start"] => ({ line, character });
  return text
    ? { text, range: { start: plain(selection.start), end: plain(selection.end) } }
    : undefined;
}
