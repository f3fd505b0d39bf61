import { remember } from "../documents/group";
import { contentOf, keyOf, type Identity } from "../documents/identity";

import { byOrder, orderOf, settle, type Decision, type Said } from "./decision";
import type { Entry, Seat, Stamp } from "./entry";

export { isSettled, type Decision } from "./decision";

export type Note = Stamp & { readonly text: string };
export type Rule = Of<"rule"> & { readonly order: string };

/** A decision that has come into force, or with -1, has gone out of it. */
export interface Change {
  readonly decision: Decision;
  readonly times: 1 | -1;
}

type DocumentIdentity = Pick<Identity, "document" | "narrative">;
type Of<Action extends Entry["action"]> = Extract<Entry, { action: Action }>;

/** All that was ever said of one candidate, and what that comes to. */
interface Dossier {
  readonly said: Said[];
  decision?: Decision;
}

/**
 * What the journals add up to. Entries may be added at any time and in any order: the result is
 * that of applying them all by time and then id, and costs only the candidates that they touch.
 */
export class Decisions {
  /** How the effective decisions have changed since the first entries. */
  readonly changes: Change[] = [];
  readonly #entries = new Map<string, Entry>();
  readonly #undone = new Set<string>();
  readonly #documents = new Map<string, Map<string, Dossier>>();
  readonly #bySeat = new Map<string, Set<Decision>>();
  readonly #byReviewer = new Map<string, Entry[]>();
  readonly #reasons = new Map<string, Of<"reason">[]>();
  readonly #notes = new Map<string, Of<"note">[]>();
  readonly #signOffs = new Map<string, Of<"sign-off">[]>();
  readonly #rules: Rule[] = [];

  constructor(entries: Iterable<Entry>) {
    this.add(entries);
    this.changes.length = 0;
  }

  add(entries: Iterable<Entry>): void {
    const touched = new Set<Dossier>();
    for (const entry of entries) {
      // A union merge, or a copied journal, can repeat a line.
      if (this.#entries.has(entry.id)) continue;
      this.#file(entry);
      for (const dossier of this.#touchedBy(entry)) touched.add(dossier);
    }
    for (const dossier of touched) this.#settle(dossier);
  }

  /** How many entries there are, undone or not. */
  get size(): number {
    return this.#entries.size;
  }

  /** Each candidate's effective decision, in no order. */
  get effective(): Decision[] {
    return [...this.#bySeat.values()].flatMap((some) => [...some]);
  }

  /** The rulings on patterns that were not undone, the earliest first. */
  get rules(): Rule[] {
    return this.#rules.filter(({ id }) => !this.#undone.has(id)).sort(byOrder);
  }

  /** The entry with this id, if it is in force. */
  standing(id: string): Entry | undefined {
    const entry = this.#entries.get(id);
    return entry?.action === "undo" || this.#undone.has(id) ? undefined : entry;
  }

  of(identity: Identity): Decision | undefined {
    return this.#documents.get(documentKey(identity))?.get(keyOf(identity))?.decision;
  }

  /** The effective decisions in a document, in the order in which its candidates were first decided. */
  in(document: DocumentIdentity): Decision[] {
    return [...(this.#documents.get(documentKey(document))?.values() ?? [])]
      .flatMap(({ said, decision }) =>
        decision ? [{ decision, order: this.#inForce(said)[0]?.order ?? "" }] : [],
      )
      .sort(byOrder)
      .map(({ decision }) => decision);
  }

  /** A decision on the same claim in the same file and document, made on another narrative. */
  stale(file: string, title: string, identity: Identity): Decision | undefined {
    const there = this.#bySeat.get(seatKey({ file, title }));
    if (!there || this.of(identity)) return undefined;
    const { document, narrative, rank, claim } = identity;
    return [...there]
      .filter(({ item }) => item.narrative !== narrative || item.document !== document)
      .filter(({ item }) => item.rank === rank && contentOf(item.claim) === contentOf(claim))
      .sort(byOrder)
      .at(-1);
  }

  /** An empty note takes the earlier one away. */
  noteOn(identity: Identity): Note | undefined {
    const note = this.#notes.size > 0 ? this.#last(this.#notes.get(keyOf(identity))) : undefined;
    return note?.text ? note : undefined;
  }

  signOffOf(document: DocumentIdentity): Stamp | undefined {
    return this.#last(this.#signOffs.get(documentKey(document)));
  }

  /** The entry that this reviewer made last, of those in force. A reason is part of its decision. */
  lastBy(reviewer: string): Entry | undefined {
    let last: Entry | undefined;
    for (const entry of this.#byReviewer.get(reviewer)?.toReversed() ?? []) {
      if ((!last || entry.id > last.id) && !this.#undone.has(entry.id)) last = entry;
    }
    return last;
  }

  #file(entry: Entry): void {
    this.#entries.set(entry.id, entry);
    if (entry.action === "undo") this.#undone.add(entry.target);
    else if (entry.action === "reason") append(this.#reasons, entry.target, entry);
    else append(this.#byReviewer, entry.reviewer, entry);
    if (entry.action === "rule") this.#rules.push({ ...entry, order: orderOf(entry) });
    if (entry.action === "note") append(this.#notes, keyOf(entry), entry);
    if (entry.action === "sign-off") append(this.#signOffs, documentKey(entry), entry);
  }

  /** Files a new entry's items. An undo or a reason touches the candidates of the entry it names. */
  #touchedBy(entry: Entry): Dossier[] {
    if ("items" in entry) {
      return entry.items.map((item, index) => {
        const dossier = this.#dossierOf(item);
        dossier.said.push({ entry, item, order: orderOf(entry, index) });
        return dossier;
      });
    }
    const named = (it?: Entry): Entry | undefined =>
      it && "target" in it ? this.#entries.get(it.target) : it;
    const decision = named(named(entry));
    return decision && "items" in decision ? decision.items.map((it) => this.#dossierOf(it)) : [];
  }

  #dossierOf(identity: Identity): Dossier {
    const dossiers = remember(
      this.#documents,
      documentKey(identity),
      () => new Map<string, Dossier>(),
    );
    return remember(dossiers, keyOf(identity), () => ({ said: [] }));
  }

  #settle(dossier: Dossier): void {
    const before = dossier.decision;
    const after = (dossier.decision = settle(
      this.#inForce(dossier.said),
      ({ id }) => this.#last(this.#reasons.get(id))?.reason,
    ));
    if (before) {
      this.#bySeat.get(seatKey(before.item))?.delete(before);
      this.changes.push({ decision: before, times: -1 });
    }
    if (after) {
      remember(this.#bySeat, seatKey(after.item), () => new Set<Decision>()).add(after);
      this.changes.push({ decision: after, times: 1 });
    }
  }

  #inForce(said: readonly Said[]): Said[] {
    return said.filter(({ entry }) => !this.#undone.has(entry.id)).sort(byOrder);
  }

  #last<Some extends Stamp>(entries: readonly Some[] | undefined): Some | undefined {
    return entries
      ?.filter(({ id }) => !this.#undone.has(id))
      .sort((a, b) => (orderOf(a) < orderOf(b) ? -1 : 1))
      .at(-1);
  }
}

function append<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  remember(lists, key, () => []).push(value);
}

function documentKey({ document, narrative }: DocumentIdentity): string {
  return narrative + document;
}

function seatKey({ file, title }: Seat): string {
  return `${file}\0${title}`;
}
