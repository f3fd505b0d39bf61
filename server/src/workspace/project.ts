import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { readConcepts } from "../formats/concepts";
import type { Fields } from "../formats/native/mapping";
import { readOntology } from "../formats/ontology";
import type { Report } from "../formats/record";
import { readSettings, SETTINGS_FILE } from "../formats/settings";
import { makePolicy, type Policy, type PolicyChoices, type PolicyName } from "../gates/policy";
import { STORE_FOLDER, storeAt, type Store } from "../store/store";

/** The settings, store, reviewer and clock that a use case works with. Its paths are absolute. */
export interface Project {
  readonly root: string;
  readonly settingsFile: string;
  readonly ontologyFile: string | undefined;
  readonly conceptsFile: string | undefined;
  readonly sources: readonly string[];
  readonly narratives: readonly string[];
  readonly fields: Fields;
  readonly policy: Policy;
  /** What the settings change in a policy. */
  readonly choices: PolicyChoices;
  readonly store: Store;
  readonly reviewer: string;
  readonly now: () => number;
  /** Hears of trouble with the store and its sources, which does not stop the work in hand. */
  readonly warn: Report;
}

/** What a command line or an editor sets, over the settings file. */
export interface Overrides {
  readonly store?: string;
  readonly policy?: PolicyName;
  readonly ontology?: string;
  readonly narratives?: string;
  readonly now?: number;
  readonly reviewer?: string;
}

export function openProject(folder: string, overrides: Overrides, warn: Report): Project {
  const root = findRoot(folder);
  const settingsFile = path.join(root, SETTINGS_FILE);
  const settings = readSettings(settingsFile);
  const inRoot = (file: string): string => path.resolve(root, file.replaceAll("\\", "/"));
  const ontologyFile = overrides.ontology
    ? path.resolve(folder, overrides.ontology)
    : settings.ontology && inRoot(settings.ontology);
  const ontology = ontologyFile ? readOntology(ontologyFile) : undefined;
  const conceptsFile = settings.concepts ? inRoot(settings.concepts) : undefined;
  const concepts = conceptsFile ? readConcepts(conceptsFile) : undefined;
  const choices = { ontology, concepts, switches: settings.switches, signals: settings.signals };
  return {
    root,
    settingsFile,
    ontologyFile,
    conceptsFile,
    sources: settings.sources.map(inRoot),
    narratives: [
      ...(overrides.narratives ? [path.resolve(folder, overrides.narratives)] : []),
      ...settings.narratives.map(inRoot),
    ],
    fields: settings.fields,
    policy: makePolicy(overrides.policy ?? settings.policy, choices),
    choices,
    store: storeAt(path.resolve(folder, overrides.store ?? inRoot(STORE_FOLDER))),
    reviewer: overrides.reviewer?.trim() || accountName(),
    now: () => overrides.now ?? Date.now(),
    warn,
  };
}

/** What the settings say about reading files. */
export function readingOf({ narratives, fields }: Project): Pick<Project, "narratives" | "fields"> {
  return { narratives, fields };
}

/** The nearest folder, from this one up, that has settings or a store. Else this one. */
export function findRoot(folder: string): string {
  for (let at = path.resolve(folder); ; at = path.dirname(at)) {
    if ([SETTINGS_FILE, STORE_FOLDER].some((name) => fs.existsSync(path.join(at, name)))) return at;
    if (at === path.dirname(at)) return path.resolve(folder);
  }
}

/** How a store names a file: from its project's root, so that the two can move together. */
export function storedPath({ folder }: Store, file: string): string {
  const absolute = path.resolve(file);
  return path.basename(folder) === STORE_FOLDER ? within(path.dirname(folder), absolute) : absolute;
}

export function resolveStored({ folder }: Store, stored: string): string {
  return path.resolve(path.dirname(folder), stored);
}

/** A path from a folder, with forward slashes, if it lies inside. Else the absolute path. */
export function within(folder: string, file: string): string {
  if (!isInside(folder, file)) return path.resolve(file);
  return path.relative(folder, file).split(path.sep).join("/") || ".";
}

/** Whether a path is this one, or lies under it. */
export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

function accountName(): string {
  try {
    return os.userInfo().username;
  } catch {
    // A container's user often has no account.
    return "reviewer";
  }
}
