import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import {
  auditProgress,
  auditRequest,
  demoteRequest,
  fromAuditPanel,
  type FromAuditPanel,
} from "../../server/src/protocol/audit";
import {
  DEFAULT_BUDGET,
  type AuditStatus,
  type AuditView,
  type Demotion,
  type ToAuditPanel,
} from "../../server/src/protocol/audit-views";
import { asPlainText } from "../../server/src/protocol/review";
import { messageOf } from "../commands";
import { saveFigure } from "../files";
import type { Server } from "../server";
import { WebviewPage } from "../webview";

const STARTING: AuditStatus = { kind: "running", activity: "Replaying", percent: 0 };

/** The Audit view. It holds the last audit, since its page is unloaded whenever it is hidden. */
export class AuditPanel {
  readonly #panel: vscode.WebviewPanel;
  readonly #page: WebviewPage<FromAuditPanel, ToAuditPanel>;
  #uris: string[] = [];
  #budget = DEFAULT_BUDGET;
  #audit: AuditView | null = null;
  #status = STARTING;
  #running?: vscode.CancellationTokenSource;

  constructor(
    extensionUri: vscode.Uri,
    private readonly server: Server,
    onClose: () => void,
  ) {
    const title = "Audit";
    this.#panel = vscode.window.createWebviewPanel(
      "overread.audit",
      title,
      vscode.ViewColumn.Active,
      {
        enableFindWidget: true,
      },
    );
    this.#page = new WebviewPage(this.#panel, {
      extensionUri,
      name: "audit",
      title,
      messages: fromAuditPanel,
      onMessage: (message) => this.#receive(message),
    });
    this.#panel.onDidDispose(() => {
      this.#running?.cancel();
      onClose();
    });
  }

  /** Audits these files or folders, or with none all the files under review. */
  async show(uris: readonly vscode.Uri[]): Promise<void> {
    this.#panel.reveal();
    this.#uris = uris.map((uri) => uri.toString());
    this.#setAudit(null);
    await this.#run();
  }

  async #receive(message: FromAuditPanel): Promise<void> {
    switch (message.type) {
      case "loaded":
        this.#setAudit(this.#audit);
        this.#setStatus(this.#status);
        return;
      case "run":
        this.#budget = message.budget ?? this.#budget;
        return this.#run();
      case "cancel":
        this.#running?.cancel();
        this.#setStatus({ kind: "stopped", message: "The audit was cancelled." });
        return;
      case "saveFigure":
        return saveFigure(this.server, message.name, message.svg);
      case "demote":
        return this.#demote(message.demotion);
    }
  }

  async #run(): Promise<void> {
    this.#running?.cancel();
    const { token } = (this.#running = new vscode.CancellationTokenSource());
    const report = (status: AuditStatus): void => {
      if (!token.isCancellationRequested) this.#setStatus(status);
    };
    const params = { uris: this.#uris, budget: this.#budget, progressToken: randomUUID() };
    let listener: vscode.Disposable | undefined;
    report(STARTING);
    try {
      const client = await this.server.start();
      listener = client.onProgress(auditProgress, params.progressToken, (progress) =>
        report({ kind: "running", ...progress }),
      );
      const audit = await this.server.request(auditRequest, params, token);
      if (!token.isCancellationRequested) this.#setAudit(audit);
      report({ kind: "done" });
    } catch (error) {
      report({ kind: "stopped", message: messageOf(error) });
    } finally {
      listener?.dispose();
    }
  }

  async #demote(demotion: Demotion): Promise<void> {
    const { uri } = await this.server.request(demoteRequest, demotion);
    const where = demotion.category === undefined ? "" : ` for “${demotion.category}”`;
    const said = asPlainText(`${demotion.code} is now a hint${where}.`);
    void vscode.window.showInformationMessage(said, "Open overread.json").then((chosen) => {
      if (chosen) void vscode.window.showTextDocument(vscode.Uri.parse(uri));
    });
    await this.#run();
  }

  #setAudit(audit: AuditView | null): void {
    this.#audit = audit;
    this.#page.post({ type: "audit", audit });
  }

  #setStatus(status: AuditStatus): void {
    this.#status = status;
    this.#page.post({ type: "status", status });
  }
}
