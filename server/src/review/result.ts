import { keyOf } from "../documents/identity";
import type { Scene, Subject } from "../documents/subject";
import type { Said } from "./decision";
import { reviewedScene } from "./reviewed";

/**
 * What some decisions say is in a document: all that they keep, correct or add, each in its place.
 * They may have been made on another run's candidates.
 */
export function resultOf(scene: Scene, decided: readonly Said[]): Subject[] {
  const standing = decided.filter(({ item }) => ["keep", "correct"].includes(item.decision));
  if (standing.length === 0) return [];
  const items = new Map(standing.map(({ item }) => [keyOf(item), item]));
  const keys = scene.subjects.map(keyOf);
  const inScene = new Set(keys);
  const others = [...items]
    .filter(([key]) => !inScene.has(key))
    .map(([, item], index) => ({ id: `a${index + 1}`, claim: item.corrected ?? item.claim }));
  const { subjects } = reviewedScene(scene, (it) => items.get(keyOf(it))?.corrected, others);
  return subjects.filter((_, index) => index >= keys.length || items.has(keys[index] ?? ""));
}
