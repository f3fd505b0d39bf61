import type { Memory } from "../memory/memory";
import type { Pattern } from "../memory/patterns";
import { patternsIn } from "../memory/rulings";
import type { Decision, Decisions } from "./decisions";

/** The effective decisions that taught a pattern, the latest first. */
export function decisionsBehind(
  memory: Memory,
  decisions: Decisions,
  pattern: Pattern,
): Decision[] {
  let index = indexes.get(memory);
  if (!index) indexes.set(memory, (index = indexByPattern(memory, decisions)));
  return (index.get(pattern) ?? []).toReversed();
}

const indexes = new WeakMap<Memory, Map<Pattern, Decision[]>>();

function indexByPattern(memory: Memory, decisions: Decisions): Map<Pattern, Decision[]> {
  const index = new Map<Pattern, Decision[]>();
  for (const step of decisions.steps) {
    if ("ruling" in step || !step.lesson) continue;
    for (const pattern of patternsIn(memory, step.item)) {
      const list = index.get(pattern) ?? [];
      list.push(step);
      index.set(pattern, list);
    }
  }
  return index;
}
