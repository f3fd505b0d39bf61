import fs from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { version } from "../../../package.json";
import { hash } from "../documents/identity";
import { createStore, type Store } from "./store";

/** Saving may take this share of the time. */
const SHARE = 1 / 50;

/**
 * Something worked out about one large source, kept so that the source need not be read again.
 * It is only a cache: one that cannot be read or written, or is of another release, is passed over.
 */
export class IndexFile<Value> {
  readonly #file: string;
  #notBefore = 0;
  #waiting?: () => Value;

  constructor(
    private readonly store: Store,
    name: { source: string; part: string },
    private readonly schema: z.ZodType<Value>,
  ) {
    this.#file = path.join(store.folder, "index", `${hash(name.source)}.${name.part}.json`);
  }

  read(): Value | undefined {
    try {
      const envelope = z.object({ release: z.literal(version), value: this.schema });
      return envelope.parse(JSON.parse(fs.readFileSync(this.#file, "utf8"))).value;
    } catch {
      return undefined;
    }
  }

  /** Soon, and with whatever `value` gives by then. */
  save(value: () => Value): void {
    const isPlanned = this.#waiting !== undefined;
    this.#waiting = value;
    if (!isPlanned) setTimeout(() => this.flush(), this.#notBefore - performance.now()).unref();
  }

  /** Writes now what is waiting to be saved. */
  flush(): void {
    const [value, start] = [this.#waiting, performance.now()];
    this.#waiting = undefined;
    if (!value) return;
    try {
      createStore(this.store);
      fs.mkdirSync(path.dirname(this.#file), { recursive: true });
      const text = JSON.stringify({ release: version, value: value() });
      writeFileAtomic.sync(this.#file, text, { fsync: false });
    } catch {
      // The next start reads the source instead.
    }
    this.#notBefore = start + (performance.now() - start) / SHARE;
  }
}
