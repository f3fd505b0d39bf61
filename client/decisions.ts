import * as vscode from "vscode";
import {
  asPlainText,
  marksRequest,
  SERVER_COMMANDS,
  type MarkView,
  type Target,
} from "../server/src/protocol/review";
import { confirm, given, registerCommands } from "./commands";
import { toRange } from "./ranges";
import type { Server } from "./server";

/** Keep, reject and undo, from a tree item, a hover's link or the cursor. */
export function registerDecisions(context: vscode.ExtensionContext, server: Server): void {
  const decide = async (choice: "keep" | "reject", target: Target | undefined): Promise<void> => {
    if (target) confirm(await server.execute(SERVER_COMMANDS.decide, target, choice));
  };
  registerCommands(context, {
    keep: async () => decide("keep", await candidateAtCursor(server)),
    reject: async () => decide("reject", await candidateAtCursor(server)),
    undo: async () => confirm(await server.execute(SERVER_COMMANDS.undo)),
    // These have their own names, so that a lost argument can never mean the cursor or the last decision.
    keepItem: (item?: { target: Target }) => decide("keep", given(item).target),
    rejectItem: (item?: { target: Target }) => decide("reject", given(item).target),
    undoItem: async (item?: { entry: string }) =>
      confirm(await server.execute(SERVER_COMMANDS.undo, given(item).entry)),
  });
}

async function candidateAtCursor(server: Server): Promise<Target | undefined> {
  const editor = vscode.window.activeTextEditor;
  const marks = editor
    ? await server.request(marksRequest, { uri: editor.document.uri.toString() })
    : [];
  const isAtCursor = ({ words, listing }: MarkView): boolean =>
    [...words.map(({ range }) => range), ...(listing ? [listing] : [])].some(
      (range) => editor && toRange(range).intersection(editor.selection),
    );
  const here = marks.filter(isAtCursor);
  if (here.length === 0) throw new Error("Put the cursor on an extraction first.");
  if (here.length === 1) return here[0]?.target;
  const choices = here.map(({ label, codes, target }) => ({
    label: asPlainText(label),
    description: codes.join(", "),
    target,
  }));
  return (await vscode.window.showQuickPick(choices, { placeHolder: "Which extraction?" }))?.target;
}
