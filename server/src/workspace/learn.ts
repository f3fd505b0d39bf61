import { readDbpmMemory } from "../formats/dbpm-memory";
import type { Report } from "../formats/record";
import { UserError } from "../problem";
import {
  readDatabase,
  removeUnfinished,
  setAside,
  writeDatabase,
  type Learned,
} from "../store/database";
import {
  appendLearned,
  applyLines,
  readLearned,
  type LearnedLine,
  type LearnedSource,
} from "../store/learned-log";
import { withLock } from "../store/lock";
import { refuseLaterRelease } from "../store/release";
import { loadDecisions } from "./knowledge";
import { goneFile, updateLearned } from "./learned";
import { storedPath, within, type Project } from "./project";
import { survey, surveyMemoryFile, type Survey } from "./survey";

export interface Learning {
  readonly learned: Learned;
  /** How many documents of the files have verdicts, and how many of those were not yet known. */
  readonly documents: number;
  readonly newDocuments: number;
}

/** Adds the verdicts in some files to the memory, for good. */
export async function learn(
  project: Project,
  files: readonly string[],
  report: Report,
): Promise<Learning | undefined> {
  const hashes = new Set<string>();
  const surveys = new Map<string, Survey>();
  for (const file of files) {
    const found = await survey(project, file, report, (_, hash) => hashes.add(hash));
    if (found.documents > 0) surveys.set(storedPath(project.store, file), found);
  }
  if (surveys.size === 0 && readLearned(project.store, project.warn).length === 0) return undefined;
  let newDocuments = 0;
  const learned = await change(project, (sources, old) => {
    newDocuments = [...hashes].filter((hash) => !old?.documents.has(hash)).length;
    return { lines: linesFor(project, "learn", surveys, sources) };
  });
  return { learned, documents: hashes.size, newDocuments };
}

/** Adds a memory file of the DBPM authors' release. Like a learned file, it stays a source. */
export function importMemory(project: Project, file: string): Promise<Learned> {
  // Read before it is recorded, so that a bad file never becomes a source.
  readDbpmMemory(file);
  const surveys = new Map([[storedPath(project.store, file), surveyMemoryFile(project, file)]]);
  return change(project, (sources) => ({ lines: linesFor(project, "import", surveys, sources) }));
}

/** Takes files out of the memory. Decisions made on them still teach. */
export function forget(project: Project, files: readonly string[]): Promise<Learned> {
  const paths = new Set(files.map((file) => storedPath(project.store, file)));
  return change(project, (sources) => ({
    lines: forgetting(
      project,
      sources.filter(({ path }) => paths.has(path)),
    ),
  }));
}

/** Learns every source afresh. */
export function rebuild(project: Project, forgetMissing: boolean): Promise<Learned> {
  return change(project, (sources, old) => {
    const gone = sources.filter((source) => goneFile(project, source, old));
    return { lines: forgetMissing ? forgetting(project, gone) : [], afresh: true };
  });
}

type Plan = (
  sources: readonly LearnedSource[],
  old: Learned | undefined,
) => { lines: LearnedLine[]; afresh?: boolean };

/** Lock, reload, learn, write: so that two writers never lose each other's work. */
async function change(project: Project, plan: Plan): Promise<Learned> {
  const { store, warn } = project;
  refuseLaterRelease(store);
  return withLock(store, warn, async (confirm) => {
    removeUnfinished(store);
    const stored = await readDatabase(store);
    if (stored === "damaged") {
      const kept = within(store.folder, setAside(store));
      warn({
        file: store.database,
        message: `it was damaged. It is kept as ${kept}, and rebuilt.`,
      });
    }
    const old = typeof stored === "string" ? undefined : stored;
    const before = readLearned(store, warn);
    const { lines, afresh } = plan(before, old);
    const start = old && afresh ? { ...old, fingerprint: "" } : old;
    const sources = applyLines(before, lines);
    const update = await updateLearned(project, start, sources, loadDecisions(project));
    if (update.isStuck) {
      const message = "it cannot be rebuilt while a learned file is gone, and stays as it was.";
      throw UserError.at({ file: store.database, message });
    }
    confirm();
    appendLearned(store, lines);
    if (update.isChanged) await writeDatabase(store, update.learned);
    return update.learned;
  });
}

function linesFor(
  project: Project,
  action: "learn" | "import",
  surveys: ReadonlyMap<string, Survey>,
  sources: readonly LearnedSource[],
): LearnedLine[] {
  const at = new Date(project.now()).toISOString();
  const known = new Map(sources.map(({ path, digest }) => [path, digest]));
  const gone = new Map(sources.filter((it) => goneFile(project, it)).map((it) => [it.digest, it]));
  return [...surveys].flatMap(([path, { digest }]): LearnedLine[] => {
    if (known.get(path) === digest) return [];
    const moved = known.has(path) ? undefined : gone.get(digest);
    gone.delete(digest);
    return [
      moved ? { action: "move", path: moved.path, to: path, at } : { action, path, at, digest },
    ];
  });
}

function forgetting(project: Project, sources: readonly LearnedSource[]): LearnedLine[] {
  const at = new Date(project.now()).toISOString();
  return sources.map(({ path }) => ({ action: "forget", path, at }));
}
