import { nameOf, type Contents } from "../corpus/catalog";
import { labelOf } from "../documents/document";
import type { Progress } from "../protocol/review";
import type { QueueFilter } from "../protocol/workbench";
import { isSettled } from "../review/decisions";
import { HELD, shortlist } from "../review/queue";
import { isOpen } from "../workspace/check";
import type { Knowledge } from "../workspace/knowledge";
import type { Library, Shown } from "./library";
import { itemsOf, type Item } from "./queue/items";
import { debounced } from "./requests";
import type { Review, Snapshot } from "./review";

/** What one pass over a file found. */
export interface Swept {
  readonly knowledge: Knowledge;
  readonly contents: Contents;
  readonly filter: QueueFilter;
  /** By the document's name in its file. */
  readonly progress: ReadonlyMap<string, Progress>;
  readonly items: readonly Item[];
  readonly matches: number;
  /** How often each type, label, assertion, triple and signal occurs. See `namesUnder`. */
  readonly names: ReadonlyMap<string, number>;
}

/** Checks every file in the background after each change. Old results stand until new ones are in. */
export class Sweep {
  readonly #files = new Map<string, Swept>();
  #filter: QueueFilter = {};
  #running?: Promise<void>;
  #isOutdated = false;
  #cancel = new AbortController();

  constructor(
    private readonly review: Review,
    private readonly library: Library,
    private readonly onProgress: () => void,
  ) {
    review.onChange(debounced(100, () => this.#request()));
  }

  of(file: string): Swept | undefined {
    return this.#files.get(file);
  }

  /** The results for the files under review, once each has been swept with the present filter. */
  async complete(): Promise<Swept[]> {
    const { files } = await this.review.snapshot();
    const isMissing = (): boolean => this.available(files).length < files.length;
    if (isMissing()) this.#request();
    while (isMissing() && this.#running)
      await Promise.race([this.#running, new Promise((resolve) => setTimeout(resolve, 50))]);
    return this.available(files);
  }

  available(files: readonly string[]): Swept[] {
    return files
      .flatMap((file) => this.#files.get(file) ?? [])
      .filter((it) => it.filter === this.#filter);
  }

  /** Cancels the sweep for the last filter. */
  useFilter(filter: QueueFilter): void {
    if (JSON.stringify(filter) === JSON.stringify(this.#filter)) return;
    this.#filter = filter;
    this.#cancel.abort();
    this.#request();
  }

  /** A decision lets a running sweep finish, or a quick reviewer would never see one do so. */
  #request(): void {
    this.#isOutdated = true;
    this.#running ??= this.#run().finally(() => (this.#running = undefined));
  }

  async #run(): Promise<void> {
    while (this.#isOutdated) {
      this.#isOutdated = false;
      const { signal } = (this.#cancel = new AbortController());
      // A snapshot that fails has been reported, and the catalog reports unreadable files.
      const snapshot = await this.review.snapshot().catch(() => undefined);
      for (const file of snapshot?.files ?? []) {
        if (snapshot && !signal.aborted)
          await this.#sweep(snapshot, file, signal).catch(() => undefined);
      }
    }
  }

  async #sweep(snapshot: Snapshot, file: string, signal: AbortSignal): Promise<void> {
    const [{ knowledge }, filter] = [snapshot, this.#filter];
    const contents = await this.library.contentsOf(snapshot, file);
    const known = this.#files.get(file);
    if (known?.knowledge === knowledge && known.contents === contents && known.filter === filter)
      return;
    const [progress, names] = [new Map<string, Progress>(), new Map<string, number>()];
    const number = snapshot.files.indexOf(file);
    let items: Item[] = [];
    let matches = 0;
    for await (const shown of this.library.checkAll(snapshot, file, { signal })) {
      progress.set(nameOf(shown.ref), progressOf(shown));
      for (const name of namesIn(shown)) names.set(name, (names.get(name) ?? 0) + 1);
      for (const item of itemsOf(shown, number, filter)) {
        items.push(item);
        if (item.why === "flag") matches++;
      }
      if (items.length > 4 * HELD.flags) items = shortlist(items);
    }
    this.#files.set(file, {
      knowledge,
      contents,
      filter,
      progress,
      names,
      matches,
      items: shortlist(items),
    });
    this.onProgress();
  }
}

export function totalProgress(parts: Iterable<Progress>): Progress {
  const total = { candidates: 0, open: 0, decided: 0, signedOff: 0 };
  for (const part of parts)
    for (const key of Object.keys(total) as (keyof Progress)[]) total[key] += part[key];
  return total;
}

/** The names in use under a heading such as `entity` or `signal`, the commonest first. */
export function namesUnder(swept: readonly Swept[], heading: string): string[][] {
  const counts = new Map<string, number>();
  for (const [name, count] of swept.flatMap(({ names }) => [...names]))
    counts.set(name, (counts.get(name) ?? 0) + count);
  return [...counts]
    .sort(([, a], [, b]) => b - a)
    .map(([name]) => name.split("\0"))
    .filter(([first, second]) => first === heading && second)
    .map((parts) => parts.slice(1));
}

function progressOf({ candidates, signOff }: Shown): Progress {
  return {
    candidates: candidates.length,
    open: candidates.filter(isOpen).length,
    decided: candidates.filter(({ decision }) => isSettled(decision)).length,
    signedOff: signOff ? 1 : 0,
  };
}

function namesIn({ candidates }: Shown): string[] {
  return candidates
    .flatMap(({ current: { claim }, findings }) => [
      [claim.kind, labelOf(claim)],
      ["assertion", claim.assertion ?? ""],
      ...findings.map(({ code }) => ["signal", code]),
      ...(claim.kind === "relation"
        ? [
            ["triple", claim.head.type, claim.type, claim.tail.type],
            ["entity", claim.head.type],
            ["entity", claim.tail.type],
          ]
        : []),
    ])
    .map((parts) => parts.join("\0"));
}
