import { mentionsOf, type Claim, type Verdict } from "../documents/document";
import { groupBy } from "../documents/group";
import { contentOf, keyOf, type Identity } from "../documents/identity";
import type { Lesson } from "../memory/lesson";
import type { Ruled } from "../memory/rulings";
import type { Entry, Item, Reason, Stamp } from "./entry";

export interface Decision {
  readonly entry: Stamp;
  readonly item: Item;
  readonly reason?: Reason;
  /** Unset if it teaches nothing. */
  readonly lesson?: Lesson;
}

export type Note = Stamp & { readonly text: string };

type DocumentIdentity = Pick<Identity, "document" | "narrative">;

/** What the journals add up to: the last decision on each candidate that was not undone. */
export class Decisions {
  /** The entries in force, by time and then id. */
  readonly standing: readonly Entry[];
  readonly #byKey = new Map<string, Decision>();
  readonly #steps = new Map<string, Decision | Ruled>();
  readonly #bySeat = new Map<string, Decision>();
  readonly #notes = new Map<string, Note>();
  readonly #signOffs = new Map<string, Stamp>();
  readonly #byDocument: ReadonlyMap<string, Decision[]>;

  constructor(readonly entries: readonly Entry[]) {
    const undone = new Set(entries.map((it) => (it.action === "undo" ? it.target : undefined)));
    // A union merge, or a copied journal, can repeat a line.
    const distinct = new Map(entries.map((entry) => [entry.id, entry]));
    this.standing = [...distinct.values()]
      .filter(({ id, action }) => action !== "undo" && !undone.has(id))
      .sort((a, b) => Date.parse(a.at) - Date.parse(b.at) || compareIds(a, b));
    const reasons = new Map(
      this.standing.flatMap((it) => (it.action === "reason" ? [[it.target, it.reason]] : [])),
    );
    for (const entry of this.standing) {
      if (entry.action === "rule") this.#step(entry.pattern, entry);
      if (entry.action === "note") this.#notes.set(keyOf(entry), entry);
      if (entry.action === "sign-off") this.#signOffs.set(documentKey(entry), entry);
      if ("items" in entry)
        for (const item of entry.items) this.#apply(entry, item, reasons.get(entry.id));
    }
    this.#byDocument = groupBy(this.effective, ({ item }) => documentKey(item));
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
    return this.#byDocument.has(documentKey(identity))
      ? this.#byKey.get(keyOf(identity))
      : undefined;
  }

  /** The effective decisions in a document, in the order in which its candidates were first decided. */
  in(document: DocumentIdentity): readonly Decision[] {
    return this.#byDocument.get(documentKey(document)) ?? [];
  }

  /** A decision on the same claim in the same file and document, made on another narrative. */
  stale(file: string, title: string, identity: Identity): Decision | undefined {
    if (this.#bySeat.size === 0 || this.of(identity)) return undefined;
    return this.#bySeat.get(seatOf(file, title, identity));
  }

  /** An empty note takes the earlier one away. */
  noteOn(identity: Identity): Note | undefined {
    const note = this.#notes.size > 0 ? this.#notes.get(keyOf(identity)) : undefined;
    return note?.text ? note : undefined;
  }

  signOffOf(document: DocumentIdentity): Stamp | undefined {
    return this.#signOffs.get(documentKey(document));
  }

  /** The entry that this reviewer made last, of those in force. A reason is part of its decision. */
  lastBy(reviewer: string): Entry | undefined {
    return this.standing
      .filter((entry) => entry.reviewer === reviewer && entry.action !== "reason")
      .sort(compareIds)
      .at(-1);
  }

  #apply(entry: Stamp, item: Item, reason: Reason | undefined): void {
    const key = keyOf(item);
    // A sign-off never overrules a decision that its reviewer had not seen.
    if (item.basis === "implied" && this.#byKey.has(key)) return;
    const verdict = verdictOf(item);
    const at = Date.parse(entry.at);
    const lesson: Lesson | undefined = verdict && {
      observation: item,
      verdict,
      source: "reviewer",
      at,
    };
    const decision = { entry, item, reason, lesson };
    this.#step(key, decision);
    this.#byKey.set(key, decision);
    this.#bySeat.set(seatOf(item.file, item.title, item), decision);
  }

  #step(subject: string, step: Decision | Ruled): void {
    this.#steps.delete(subject);
    this.#steps.set(subject, step);
  }
}

/** Whether a decision settles its candidate. One that is unsure leaves its flags open. */
export function isSettled(decision: Decision | undefined): decision is Decision {
  return decision !== undefined && decision.item.decision !== "unsure";
}

/** The memory is about the model's output, so what a reviewer added teaches it nothing. */
function verdictOf({ decision, added, claim, corrected }: Item): Verdict | undefined {
  if (added || decision === "unsure") return undefined;
  if (decision === "keep") return "pass";
  // Right words with a wrong assertion, concept or occurrence say less against those words.
  return corrected && wordingOf(corrected) === wordingOf(claim) ? "soft" : "fail";
}

function wordingOf(claim: Claim): string {
  const words = claim.kind === "question" ? claim.answer : claim.type;
  return JSON.stringify([
    words,
    mentionsOf(claim).map(({ text, type }) => [text.toLowerCase(), type]),
  ]);
}

function documentKey({ document, narrative }: DocumentIdentity): string {
  return narrative + document;
}

function seatOf(file: string, title: string, { claim, rank }: Identity): string {
  return JSON.stringify([file, title, rank]) + contentOf(claim);
}

function compareIds(a: Stamp, b: Stamp): number {
  return a.id < b.id ? -1 : 1;
}
