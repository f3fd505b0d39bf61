import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import { KeyGuard, type Press } from "../../server/src/protocol/keys";
import type { MarkView } from "../../server/src/protocol/review";
import type { Cursor } from "../cursor";

type Run<Args extends unknown[] = []> = (...args: Args) => unknown;
type Command<Args extends unknown[] = []> = (...args: Args) => Promise<unknown>;

/** Whether a command goes on to another candidate. Until that is on screen, no key decides. */
type Effect = "moves" | "stays";

/** Makes the commands of the workbench. They run one at a time, in the order of their keys. */
export class Keys implements vscode.Disposable {
  readonly #guard = new KeyGuard();
  #last: Promise<unknown> = Promise.resolve();
  #wasDropped = false;
  /** An item of its own, since the message about the decision before would cover a message. */
  readonly #notice = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Left);
  #hiding?: NodeJS.Timeout;

  constructor(private readonly cursor: Cursor) {
    this.#notice.text = "$(watch) That key came too soon, and decided nothing.";
  }

  dispose(): void {
    clearTimeout(this.#hiding);
    this.#notice.dispose();
  }

  /** A command that decides nothing, or that is told what it decides. */
  inTurn<Args extends unknown[]>(effect: Effect, run: Run<Args>): Command<Args> {
    return (...args) => {
      const result = this.#last.then(() => run(...args));
      this.#last = result.catch(() => undefined);
      return effect === "moves" ? this.#guard.during(result) : result;
    };
  }

  /** A key that acts on the candidate that was on screen when it was pressed. */
  onCandidate(key: string, effect: Effect, run: Run<[MarkView]>): Command {
    return () => {
      const shown = this.cursor.bind();
      return this.onPage(key, effect, async () => run(await shown()))();
    };
  }

  /** A key that acts on the page that is on screen, or on its selection. */
  onPage(key: string, effect: Effect, run: Run): Command {
    return () => this.#run(this.#guard.press(key, performance.now()), effect, run);
  }

  /** Undo names no candidate, so it need not wait for the screen. */
  undo(run: Run): Command {
    return () => this.#run(this.#guard.pressAhead("undo", performance.now()), "moves", run);
  }

  /** Nor need a reason, but after a dropped key it would reach the decision before. */
  reason(run: Run<[string]>): Command<[string]> {
    return (reason) => {
      const press = this.#guard.pressAhead(reason, performance.now());
      return this.#run(this.#wasDropped ? undefined : press, "stays", () => run(reason));
    };
  }

  async #run(press: Press | undefined, effect: Effect, run: Run): Promise<unknown> {
    this.#wasDropped = !press;
    if (!press) {
      this.#sayDropped();
      return;
    }
    const waited = press.wait > 0 ? delay(press.wait) : undefined;
    return this.inTurn(effect, async () => {
      await waited;
      return press.isHeld() ? undefined : run();
    })();
  }

  #sayDropped(): void {
    this.#notice.show();
    clearTimeout(this.#hiding);
    this.#hiding = setTimeout(() => this.#notice.hide(), 2000);
  }
}
