import * as vscode from "vscode";
import type { Target } from "../../server/src/protocol/review";
import {
  queueRequest,
  stepRequest,
  type QueueItem,
  type QueueSettings,
  type Step,
} from "../../server/src/protocol/workbench";
import type { Cursor } from "../cursor";
import type { Server } from "../server";

/** The reviewer's way through the queue. */
export class Walk implements vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<void>();
  #chosen: Pick<QueueSettings, "order" | "filter"> = { order: "risk", filter: {} };
  #current?: QueueItem;

  readonly onDidChange = this.#changed.event;

  constructor(
    readonly server: Server,
    readonly cursor: Cursor,
  ) {}

  get settings(): QueueSettings {
    const every = vscode.workspace.getConfiguration("overread").get("spotCheckEvery", 10);
    return { ...this.#chosen, spotCheckEvery: Math.max(0, Math.round(every)) };
  }

  choose(choice: Partial<Pick<QueueSettings, "order" | "filter">>): void {
    this.#chosen = { ...this.#chosen, ...choice };
    this.#changed.fire();
  }

  /** Whether the queue led to this candidate, or with an empty key, to this document. */
  isAt({ page, key }: Target): boolean {
    const at = this.#current?.target;
    return (
      at?.key === key && vscode.Uri.parse(at.page).toString() === vscode.Uri.parse(page).toString()
    );
  }

  async step(step: Step): Promise<void> {
    const item = await this.server.request(stepRequest, { ...this.settings, step });
    this.#current = item ?? this.#current;
    const target = item?.target ?? (typeof step === "object" ? step : undefined);
    // The list comes after the page, which a reviewer is waiting for.
    try {
      if (target) await this.cursor.reveal(target);
    } finally {
      this.#changed.fire();
    }
    const hint = item ? HINTS[item.why] : !target && (await this.#whyNone(step));
    if (hint) vscode.window.setStatusBarMessage(`$(info) ${hint}`, 8000);
  }

  async #whyNone(step: Step): Promise<string> {
    if (step === "previous") return "This is the first.";
    const { isScanning, isPaused } = await this.server.request(queueRequest, this.settings);
    if (!isScanning) return "Nothing is left in the queue.";
    return `No more has been found yet. ${isPaused ? "Indexing is paused." : "The files are still being checked."}`;
  }

  dispose(): void {
    this.#changed.dispose();
  }
}

const READ = "Add what is missing (i, j), then sign it off (o).";

const HINTS = {
  flag: undefined,
  risk: undefined,
  "spot-check": "A spot check, drawn at random. Decide it like any other.",
  empty: `There are no candidates here. ${READ}`,
  sample: `A document drawn at random. ${READ}`,
};
