import { mentionsOf, type Candidate, type Document } from "./document";
import { remember } from "./group";
import { narrativeHash, ranksOf, type Identity } from "./identity";
import { locate } from "./locate";
import { Narrative } from "./narrative";
import { codePointCounter, readOffsets, type OffsetReader } from "./offsets";
import { occurrencesOf, type Places } from "./place";
import type { Span } from "./span";

/** A candidate in its setting: what a signal looks at. */
export interface Subject extends Identity {
  readonly candidate: Candidate;
  readonly places: Places;
  readonly scene: Scene;
}

/** A document whose candidates have been found in its narrative. */
export interface Scene {
  readonly document: Document;
  readonly narrative: Narrative;
  readonly readOffsets: OffsetReader;
  readonly subjects: readonly Subject[];
  /** What `perScene` has computed. */
  readonly derived: Map<unknown, unknown>;
}

export function setScene(document: Document): Scene {
  const subjects: Subject[] = [];
  const narrative = new Narrative(document.text);
  const read = readOffsets(document);
  const scene = { document, narrative, readOffsets: read, subjects, derived: new Map() };
  const places = locate(document, narrative, read);
  const ranks = ranksOf(document.candidates.map(({ claim }) => claim));
  const hash = narrativeHash(document.text);
  document.candidates.forEach((candidate, index) =>
    subjects.push({
      document: document.id,
      narrative: hash,
      claim: candidate.claim,
      rank: ranks[index] ?? 0,
      candidate,
      places: places[index] ?? [],
      scene,
    }),
  );
  return scene;
}

/** Every occurrence of an entity, of an answer, or of a relation's head and of its tail. */
export function allOccurrences({ claim, places, scene }: Subject): (readonly Span[])[] {
  const words = claim.kind === "question" ? [claim.answer] : mentionsOf(claim).map((it) => it.text);
  return words.map((text, index) =>
    places[index] ? occurrencesOf(scene.narrative, text, places[index]) : [],
  );
}

/** The sentences that hold both of a relation's arguments. */
export function sharedSentences(subject: Subject): Span[] {
  const { narrative } = subject.scene;
  const [heads = [], tails = []] = allOccurrences(subject);
  const withTail = new Set(tails.map((span) => narrative.sentenceOf(span)));
  const withHead = new Set(heads.map((span) => narrative.sentenceOf(span)));
  return [...withHead].filter((sentence) => withTail.has(sentence));
}

/** The sentences to read for a candidate: where it was placed, then others with both arguments. */
export function bestSentences(subject: Subject, limit: number): Span[] {
  const placed = subject.places
    .flatMap((place) => place?.spans ?? [])
    .map((span) => subject.scene.narrative.sentenceOf(span));
  return [...new Set([...placed, ...sharedSentences(subject)])].slice(0, limit);
}

/** A span of the narrative as the offsets that files and scripts use. */
export function inCodePoints(scene: Scene, { start, end }: Span): Span {
  const codePoints = counterOf(scene);
  return { start: codePoints(start), end: codePoints(end) };
}

const counterOf = perScene(({ narrative }) => codePointCounter(narrative.text));

/** Computes something about a whole document once, however many of its candidates ask. */
export function perScene<T>(compute: (scene: Scene) => T): (scene: Scene) => T {
  return (scene) => remember(scene.derived, compute, () => compute(scene)) as T;
}
