import { remember } from "../documents/group";
import { contentOf, keyOf, type Identity } from "../documents/identity";

import { byOrder, orderOf, settle, withOmissions, type Decision, type Said } from "./decision";
import type { Entry, Reason, Seat, Stamp } from "./entry";

export { isSettled, type Decision } from "./decision";

export type Note = Stamp & { readonly text: string };
export type Rule = Of<"rule"> & { readonly order: string };

/** A decision that has come into force, or with -1, has gone out of it. */
export interface Change {
  readonly decision: Decision;
  readonly times: 1 | -1;
}

export type DocumentIdentity = Pick<Identity, "document" | "narrative">;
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
  readonly #undone = new Map<string, Stamp>();
  readonly #documents = new Map<string, Map<string, Dossier>>();
  readonly #bySeat = new Map<string, Set<Decision>>();
  readonly #byReviewer = new Map<string, Entry[]>();
  readonly #reasons = new Map<string, Of<"reason">[]>();
  readonly #notes = new Map<string, Of<"note">[]>();
  readonly #signOffs = new Map<string, Of<"sign-off">[]>();
  readonly #rules: Rule[] = [];
  /** Each candidate on a page is asked about many times. */
  readonly #keys = new WeakMap<Identity, string>();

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

  get entries(): Entry[] {
    return [...this.#entries.values()];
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
    if (this.#documents.size === 0) return undefined;
    return this.#dossierIfAny(identity)?.decision;
  }

  /** A candidate's items that are in force, the earliest first. */
  saidOf(identity: Identity): Said[] {
    return this.#inForce(this.everSaidOf(identity));
  }

  /** The same with those that were undone, in no order. */
  everSaidOf(identity: Identity): readonly Said[] {
    return this.#dossierIfAny(identity)?.said ?? [];
  }

  /** The first entry that took this one back. */
  undoOf(id: string): Stamp | undefined {
    return this.#undone.get(id);
  }

  reasonFor({ id }: Stamp): Reason | undefined {
    return this.#last(this.#reasons.get(id))?.reason;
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
    const there = this.#bySeat.size > 0 && this.#bySeat.get(seatKey({ file, title }));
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
    const note = this.#last(this.notesOn(identity));
    return note?.text ? note : undefined;
  }

  /** Every note ever left on a candidate, in no order. */
  notesOn(identity: Identity): readonly Note[] {
    return this.#notes.size > 0 ? (this.#notes.get(keyOf(identity)) ?? []) : [];
  }

  /** Those in force, the earliest first. */
  signOffsOf(document: DocumentIdentity): Of<"sign-off">[] {
    return this.#standingAmong(this.#signOffs.get(documentKey(document)));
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
    if (entry.action === "undo") this.#markUndone(entry);
    else if (entry.action === "reason") append(this.#reasons, entry.target, entry);
    else append(this.#byReviewer, entry.reviewer, entry);
    if (entry.action === "rule") this.#rules.push({ ...entry, order: orderOf(entry) });
    if (entry.action === "note") append(this.#notes, keyOf(entry), entry);
    if (entry.action === "sign-off") append(this.#signOffs, documentKey(entry), entry);
  }

  #markUndone(undo: Of<"undo">): void {
    const earlier = this.#undone.get(undo.target);
    if (!earlier || orderOf(undo) < orderOf(earlier)) this.#undone.set(undo.target, undo);
  }

  /** An undo or a reason touches the candidates of the entry it names. A sign-off, all additions. */
  #touchedBy(entry: Entry): Dossier[] {
    const named = (it?: Entry): Entry | undefined =>
      it && "target" in it ? this.#entries.get(it.target) : it;
    const decision = named(named(entry));
    if (!decision || !("items" in decision)) return [];
    const own = decision.items.map((item, index) => {
      const dossier = this.#dossierOf(item);
      if (decision === entry) dossier.said.push({ entry, item, order: orderOf(entry, index) });
      return dossier;
    });
    const inDocument = decision.action === "sign-off" && this.#documents.get(documentKey(decision));
    const others = inDocument ? [...inDocument.values()] : [];
    return [...own, ...others.filter(({ said }) => said.some(({ item }) => item.added))];
  }

  #dossierIfAny(identity: Identity): Dossier | undefined {
    const dossiers = this.#documents.get(documentKey(identity));
    return dossiers?.get(remember(this.#keys, identity, () => keyOf(identity)));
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
    const said = this.#inForce(dossier.said);
    const all = said[0]?.item.added ? withOmissions(said, this.signOffsOf(said[0].item)) : said;
    const after = (dossier.decision = settle(all, (entry) => this.reasonFor(entry)));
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
    return this.#standingAmong(entries).at(-1);
  }

  #standingAmong<Some extends Stamp>(entries: readonly Some[] = []): Some[] {
    return entries
      .filter(({ id }) => !this.#undone.has(id))
      .sort((a, b) => (orderOf(a) < orderOf(b) ? -1 : 1));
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
