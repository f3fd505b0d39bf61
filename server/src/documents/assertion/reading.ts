import { remember } from "../group";
import type { Narrative } from "../narrative";
import type { Place } from "../place";
import { hull, type Span } from "../span";
import { perScene, type Scene } from "../subject";
import { detectAssertions, type AssertionCue } from "./detect";

/** What the narrative says of one occurrence of a mention. */
export interface Reading {
  readonly span: Span;
  readonly cues: readonly AssertionCue[];
}

export function readAt(narrative: Narrative, span: Span): Reading {
  return { span, cues: detectAssertions(narrative.text, narrative.sentenceOf(span), span) };
}

/** The readings of every occurrence of some words, made once for a document. */
export function readEverywhere(scene: Scene, words: string): readonly Reading[] {
  const { narrative } = scene;
  return remember(readingsByWords(scene), words, () =>
    narrative.find(words).map((span) => readAt(narrative, span)),
  );
}

/** The reading at a mention's place if it passes a test, as must all others if that is a guess. */
export function readingThat(
  holds: (reading: Reading) => boolean,
  scene: Scene,
  words: string,
  place: Place,
): Reading | undefined {
  const own = readAt(scene.narrative, hull(place.spans));
  if (!holds(own)) return undefined;
  return place.basis !== "guessed" || readEverywhere(scene, words).every(holds) ? own : undefined;
}

const readingsByWords = perScene(() => new Map<string, readonly Reading[]>());
