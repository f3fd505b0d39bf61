import * as vscode from "vscode";
import { exportRequest, type ExportFormat, type ExportParams } from "../server/src/protocol/export";
import { asPlainText } from "../server/src/protocol/review";
import { registerCommands } from "./commands";
import type { Server } from "./server";

const SCOPES: (vscode.QuickPickItem & Pick<ExportParams, "scope">)[] = [
  {
    scope: "signed-off",
    label: "Reviewed",
    detail: "What was kept, corrected or added in signed-off documents",
  },
  {
    scope: "reviewed",
    label: "Reviewed so far",
    detail: "The same for every document, with undecided candidates",
  },
  {
    scope: "all",
    label: "Everything",
    detail: "Each candidate as the model gave it, with its tier and decision",
  },
];

const FORMATS: (vscode.QuickPickItem & { to: ExportFormat; name: string })[] = [
  { to: "jsonl", name: "export.jsonl", label: "JSON Lines", description: "keeps every field" },
  { to: "csv", name: "export.csv", label: "CSV", description: "one candidate a row" },
  { to: "brat", name: "export-brat", label: "brat", description: "a new folder" },
  {
    to: "label-studio",
    name: "export.json",
    label: "Label Studio",
    description: "tasks to import",
  },
  {
    to: "prodigy",
    name: "export.prodigy.jsonl",
    label: "Prodigy",
    description: "spans and relations",
  },
  { to: "conll", name: "export.conll", label: "CoNLL", description: "BIO tags, entities only" },
];

export function registerExport(context: vscode.ExtensionContext, server: Server): void {
  registerCommands(context, {
    async export() {
      const what = await vscode.window.showQuickPick(SCOPES, { title: "Export What?" });
      const format = what && (await vscode.window.showQuickPick(FORMATS, { title: "Export As" }));
      if (!what || !format) return;
      const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
      const defaultUri = folder && vscode.Uri.joinPath(folder, format.name);
      const out = await vscode.window.showSaveDialog({ defaultUri, saveLabel: "Export" });
      if (!out) return;
      const { message, isPartial } = await vscode.window.withProgress(
        { location: vscode.ProgressLocation.Notification, title: "Exporting…" },
        () =>
          server.request(exportRequest, { to: format.to, scope: what.scope, uri: out.toString() }),
      );
      if (isPartial) void vscode.window.showWarningMessage(asPlainText(message));
      else void vscode.window.showInformationMessage(asPlainText(message));
    },
  });
}
