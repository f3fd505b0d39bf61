import { setTimeout as delay } from "node:timers/promises";
import type { QueueFilter } from "../../protocol/workbench";
import type { Library } from "../library";
import { debounced } from "../requests";
import type { Review } from "../review";
import { Sweeper } from "./sweeper";
import type { Swept } from "./swept";

/** How long the queue waits for the last of many files, once it has something to show. */
const PATIENCE_MILLISECONDS = 5000;

/** Checks the files in the background: all their candidates, and those that a filter matches. */
export class Sweep {
  readonly all: Sweeper;
  #filtered?: Sweeper;

  constructor(
    private readonly review: Review,
    private readonly library: Library,
    private readonly onProgress: () => void,
  ) {
    this.all = new Sweeper({ review, library, onProgress, filter: {} });
    review.onChange(
      debounced(100, () => {
        this.all.request();
        this.#filtered?.request();
      }),
    );
  }

  /** The results with the present filter, once there are enough of them to begin with. */
  async ready(): Promise<Swept[]> {
    const { files } = await this.review.snapshot();
    const start = performance.now();
    if (!this.#current.isReady(files)) this.#current.request();
    while (!this.#current.isReady(files) && this.#current.isBusy) {
      const isLate = performance.now() - start > PATIENCE_MILLISECONDS;
      if (isLate && this.available(files).some(({ items }) => items.length > 0)) break;
      await delay(20);
    }
    return this.available(files);
  }

  available(files: readonly string[]): Swept[] {
    return files.flatMap((file) => this.#current.of(file) ?? []);
  }

  /** Cancels the sweep for the last filter. */
  useFilter(filter: QueueFilter): void {
    if (JSON.stringify(filter) === JSON.stringify(this.#current.filter)) return;
    const { review, library, onProgress } = this;
    this.#filtered?.stop();
    const isFiltered = Object.values(filter).some(Boolean);
    this.#filtered = isFiltered ? new Sweeper({ review, library, onProgress, filter }) : undefined;
    this.#filtered?.request();
  }

  get #current(): Sweeper {
    return this.#filtered ?? this.all;
  }
}
