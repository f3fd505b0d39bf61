import path from "node:path";
import {
  commands,
  type OpenDialogOptions,
  ProgressLocation,
  Uri,
  ViewColumn,
  window,
  workspace,
} from "vscode";
import {
  askLab,
  freezePlan,
  type LabCommand,
  type LabSetup,
  starterPlan,
} from "../../server/src/protocol/lab";
import { saveAs, startingFolder } from "../files";
import type { Models } from "../pipeline/models";
import { askingToReplace } from "../replace";
import type { Server } from "../server";
import { runLive } from "./live";
import type { Pages } from "./pages";
import type { Sources } from "./sources";

/** What the user can ask of the lab. A command given no file asks for one. */
export class Actions implements Record<LabCommand, (uri?: Uri) => Promise<void>> {
  constructor(
    private readonly server: Server,
    private readonly sources: Sources,
    private readonly pages: Pages,
    private readonly models: Models,
  ) {}

  async simulate(): Promise<void> {
    await this.sources.update({ study: undefined });
    await this.pages.reveal();
  }

  async openStudy(uri?: Uri): Promise<void> {
    const title = "Open a study: the folder that holds streams and schedules";
    const folder = await pick(uri, { title, canSelectFolders: true, canSelectFiles: false });
    if (!folder) return;
    const study = { folder, openedAt: Date.now() };
    // Read it first, so that a bad folder leaves the lab as it was.
    await window.withProgress(
      { location: ProgressLocation.Window, title: "Reading the study" },
      () =>
        this.server.request(askLab, {
          sources: { ...this.sources.current, study },
          query: { kind: "catalogue" },
        }),
    );
    await this.sources.update({ study });
    await this.pages.reveal();
  }

  async runModel(): Promise<void> {
    const suggested =
      this.sources.current.study?.folder ?? Uri.joinPath(startingFolder(), "study").fsPath;
    const study = await runLive(this.server, this.models, suggested);
    if (study) await this.openStudy(study);
  }

  async loadSupervisor(uri?: Uri): Promise<void> {
    if (!workspace.isTrusted) {
      const manage = "Manage Workspace Trust";
      const message = "A supervisor is code, and runs only in a trusted workspace.";
      if (await window.showWarningMessage(message, manage))
        await commands.executeCommand("workbench.trust.manage");
      return;
    }
    const file = await pick(uri, {
      title: "Load a supervisor",
      filters: { JavaScript: ["js", "cjs"] },
    });
    if (!file) return;
    await this.sources.add("supervisors", file);
    await this.pages.reveal({ type: "showSupervisor", name: path.parse(file).name });
  }

  async loadPlan(uri?: Uri): Promise<void> {
    const file = await pick(uri, {
      title: "Load an analysis plan",
      filters: { JSON: ["json", "jsonc"] },
    });
    if (!file) return;
    await this.sources.add("plans", file);
    await this.pages.reveal({ type: "showPlan", plan: file });
  }

  async newPlan(): Promise<void> {
    const content = await this.server.request(starterPlan, {});
    const uri = await saveAs(this.server, { name: "plan.json", kind: "JSON", content });
    if (!uri) return;
    await this.loadPlan(uri);
    await window.showTextDocument(uri, { viewColumn: ViewColumn.Beside });
  }

  async freeze(setup: LabSetup): Promise<void> {
    const draft = workspace.textDocuments.find(({ uri }) => uri.fsPath === setup.plan);
    if (draft?.isDirty) throw new Error(`Save ${path.basename(setup.plan)} before you freeze it.`);
    const file = await askingToReplace((consent) =>
      this.server.request(freezePlan, { sources: this.sources.current, setup, consent }),
    );
    if (file) await this.loadPlan(Uri.file(file));
  }
}

async function pick(
  given: Uri | undefined,
  options: OpenDialogOptions,
): Promise<string | undefined> {
  if (given) return given.fsPath;
  return (await window.showOpenDialog({ defaultUri: startingFolder(), ...options }))?.[0]?.fsPath;
}
