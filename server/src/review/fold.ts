import type { Memory } from "../memory/memory";
import { applyRuling } from "../memory/rulings";
import type { Decisions } from "./decisions";

/** The memory after the reviewers' decisions and rulings. `base` stays as it is. */
export function foldDecisions(base: Memory, decisions: Decisions): Memory {
  const memory = base.fork();
  for (const step of decisions.steps) {
    if ("ruling" in step) applyRuling(memory, step);
    else if (step.lesson) memory.learn(step.lesson);
  }
  return memory;
}
