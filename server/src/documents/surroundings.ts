import { hull } from "./span";
import type { Subject } from "./subject";

/**
 * What the memory needs to know of a candidate's setting. A decision stores it, and so teaches
 * without its source. Patterns must do without any fact that an earlier release did not record.
 */
export interface Surroundings {
  /** The words round an entity, an answer, or a relation's head and tail. Null if it is absent. */
  readonly passages: readonly (Passage | null)[];
  readonly facts: Readonly<Record<string, string | number | boolean>>;
}

export interface Passage {
  readonly before: string;
  readonly after: string;
}

const REACH = 80;

export function surroundingsOf({ places, scene }: Subject): Surroundings {
  const { text } = scene.narrative;
  const passages = places.map((place) => {
    if (!place) return null;
    const { start, end } = hull(place.spans);
    return {
      before: text.slice(Math.max(0, start - REACH), start),
      after: text.slice(end, end + REACH),
    };
  });
  return { passages, facts: {} };
}
