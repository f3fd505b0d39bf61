import type { Memory } from "../memory/memory";
import { applyRuling } from "../memory/rulings";
import type { Decisions } from "./decisions";

/** The memory after the reviewers' decisions and rulings. `base` stays as it is. */
export function foldDecisions(base: Memory, decisions: Decisions): Memory {
  const memory = base.fork();
  for (const step of decisions.steps) {
    if ("lesson" in step) memory.learn(step.lesson);
    else applyRuling(memory, step);
  }
  return memory;
}
