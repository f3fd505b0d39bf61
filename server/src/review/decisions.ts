import { contentOf, keyOf, type Identity } from "../documents/identity";
import type { Lesson } from "../memory/lesson";
import type { Ruled } from "../memory/rulings";
import type { Entry, Item, Stamp } from "./entry";

export interface Decision {
  readonly entry: Stamp;
  readonly item: Item;
  readonly lesson: Lesson;
}

/** What the journals add up to: the last decision on each candidate that was not undone. */
export class Decisions {
  /** The entries in force, by time and then id. */
  readonly standing: readonly Entry[];
  readonly #byKey = new Map<string, Decision>();
  readonly #steps = new Map<string, Decision | Ruled>();
  readonly #bySeat = new Map<string, Decision>();
  readonly #documents = new Set<string>();

  constructor(readonly entries: readonly Entry[]) {
    const undone = new Set(entries.map((it) => (it.action === "undo" ? it.target : undefined)));
    // A union merge, or a copied journal, can repeat a line.
    const distinct = new Map(entries.map((entry) => [entry.id, entry]));
    this.standing = [...distinct.values()]
      .filter(({ id, action }) => action !== "undo" && !undone.has(id))
      .sort((a, b) => Date.parse(a.at) - Date.parse(b.at) || compareIds(a, b));
    for (const entry of this.standing) {
      if (entry.action === "decide") for (const item of entry.items) this.#apply(entry, item);
      if (entry.action === "rule") this.#step(entry.pattern, entry);
    }
  }

  /** The last decision on each candidate and ruling on each pattern, in the order of teaching. */
  get steps(): Iterable<Decision | Ruled> {
    return this.#steps.values();
  }

  /** Each candidate's effective decision. */
  get effective(): Iterable<Decision> {
    return this.#byKey.values();
  }

  isSameAs({ standing }: Decisions): boolean {
    return (
      standing.length === this.standing.length &&
      standing.every(({ id }, index) => id === this.standing[index]?.id)
    );
  }

  of(identity: Identity): Decision | undefined {
    return this.#documents.has(identity.document) ? this.#byKey.get(keyOf(identity)) : undefined;
  }

  /** A decision on the same claim in the same file and document, made on another narrative. */
  stale(file: string, title: string, identity: Identity): Decision | undefined {
    if (this.#bySeat.size === 0 || this.of(identity)) return undefined;
    return this.#bySeat.get(seatOf(file, title, identity));
  }

  /** The entry that this reviewer made last, of those in force. */
  lastBy(reviewer: string): Entry | undefined {
    return this.standing
      .filter((entry) => entry.reviewer === reviewer)
      .sort(compareIds)
      .at(-1);
  }

  #apply(entry: Stamp, item: Item): void {
    const verdict = item.decision === "keep" ? "pass" : "fail";
    const at = Date.parse(entry.at);
    const lesson: Lesson = { observation: item, verdict, source: "reviewer", at };
    const decision = { entry, item, lesson };
    const key = keyOf(item);
    this.#step(key, decision);
    this.#byKey.set(key, decision);
    this.#bySeat.set(seatOf(item.file, item.title, item), decision);
    this.#documents.add(item.document);
  }

  #step(subject: string, step: Decision | Ruled): void {
    this.#steps.delete(subject);
    this.#steps.set(subject, step);
  }
}

function seatOf(file: string, title: string, { claim, rank }: Identity): string {
  return JSON.stringify([file, title, rank]) + contentOf(claim);
}

function compareIds(a: Stamp, b: Stamp): number {
  return a.id < b.id ? -1 : 1;
}
