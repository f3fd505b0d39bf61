import type { Memory } from "../memory/memory";
import { Decisions } from "../review/decisions";
import { foldDecisions } from "../review/fold";
import { Habits } from "../review/habits";
import { readDatabase, type Learned } from "../store/database";
import { readJournals } from "../store/journal";
import { readLearned } from "../store/learned-log";
import { isCurrent, updateLearned } from "./learned";
import type { Project } from "./project";

/** All that the store knows: the files' verdicts, with the reviewers' decisions folded over them. */
export interface Knowledge {
  readonly learned: Learned;
  readonly decisions: Decisions;
  readonly memory: Memory;
  readonly habits: Habits;
}

/** Reads the store, and writes nothing. What `previous` learned is used again if it still holds. */
export async function loadKnowledge(project: Project, previous?: Learned): Promise<Knowledge> {
  const decisions = loadDecisions(project);
  const sources = readLearned(project.store, project.warn);
  if (previous && isCurrent(project, previous, sources)) return fold(previous, decisions);
  const stored = await readDatabase(project.store);
  if (stored === "damaged") {
    const message =
      "this database is damaged, so its sources are read instead. To mend it, run: overread memory rebuild";
    project.warn({ file: project.store.database, message });
  }
  const old = typeof stored === "string" ? undefined : stored;
  return fold((await updateLearned(project, old, sources, decisions)).learned, decisions);
}

export function loadDecisions({ store, warn }: Project): Decisions {
  return new Decisions(readJournals(store, warn));
}

export function fold(learned: Learned, decisions: Decisions): Knowledge {
  const memory = foldDecisions(learned.memory, decisions);
  return { learned, decisions, memory, habits: new Habits(decisions.effective) };
}
