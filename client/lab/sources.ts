import path from "node:path";
import { Disposable, EventEmitter, type Memento, RelativePattern, Uri, workspace } from "vscode";
import { type LabSources, labSources } from "../../server/src/protocol/lab";

const KEY = "lab.sources";

/** The study, supervisors and plans that the lab has open, remembered for the workspace. */
export class Sources implements Disposable {
  private readonly changes = new EventEmitter<void>();
  /** Fires also when one of the supervisor or plan files is saved. */
  readonly onDidChange = this.changes.event;
  private stored: LabSources;
  private watchers?: Disposable;

  constructor(private readonly memento: Memento) {
    this.stored = labSources.catch({ supervisors: [], plans: [] }).parse(memento.get(KEY));
  }

  /** Supervisors are code, so there are none in a workspace that has lost its trust. */
  get current(): LabSources {
    this.watchers ??= this.watch();
    return workspace.isTrusted ? this.stored : { ...this.stored, supervisors: [] };
  }

  async update(changes: Partial<LabSources>): Promise<void> {
    this.stored = { ...this.stored, ...changes };
    this.watchers?.dispose();
    this.watchers = this.watch();
    this.changes.fire();
    await this.memento.update(KEY, this.stored);
  }

  add(kind: "supervisors" | "plans", file: string): Promise<void> {
    return this.update({ [kind]: [...new Set([...this.stored[kind], file])] });
  }

  remove(file: string): Promise<void> {
    const without = (files: readonly string[]): string[] => files.filter((each) => each !== file);
    return this.update({
      supervisors: without(this.stored.supervisors),
      plans: without(this.stored.plans),
    });
  }

  dispose(): void {
    this.watchers?.dispose();
    this.changes.dispose();
  }

  private watch(): Disposable {
    const files = [...this.stored.supervisors, ...this.stored.plans];
    const notice = ({ fsPath }: Uri): void => {
      if (files.includes(fsPath)) this.changes.fire();
    };
    // Whole folders, since a file's own name may hold characters that mean something in a glob.
    const watchers = [...new Set(files.map((file) => path.dirname(file)))].map((folder) => {
      const watcher = workspace.createFileSystemWatcher(new RelativePattern(Uri.file(folder), "*"));
      watcher.onDidChange(notice);
      watcher.onDidCreate(notice);
      watcher.onDidDelete(notice);
      return watcher;
    });
    return Disposable.from(
      ...watchers,
      workspace.onDidGrantWorkspaceTrust(() => this.changes.fire()),
    );
  }
}
