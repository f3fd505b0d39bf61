import type { Labels } from "./labels";

/** What stands for names where there is to be no patient text. A file's name is often an id. */
export interface Aliases {
  /** By a file's name from the project's root. */
  readonly files: ReadonlyMap<string, string>;
  /** By a source's name, unless it is a folder that is no run. */
  readonly sources: ReadonlyMap<string, string>;
  readonly labels: Labels;
}
