import fs from "node:fs";
import path from "node:path";
import { replaceFile, saving } from "../formats/save";

export const STORE_FOLDER = ".overread";
export const IGNORE_ALL = "# Overread's store holds fragments of patient text.\n*\n";

/** Where everything that Overread keeps for a project lies. */
export interface Store {
  readonly folder: string;
  readonly reviews: string;
  readonly learned: string;
  readonly database: string;
  readonly names: string;
  readonly ignore: string;
}

export function storeAt(folder: string): Store {
  return {
    folder,
    reviews: path.join(folder, "reviews"),
    learned: path.join(folder, "learned.jsonl"),
    database: path.join(folder, "memory.sqlite"),
    names: path.join(folder, "names.json"),
    ignore: path.join(folder, ".gitignore"),
  };
}

/** Makes the store's folders. It holds fragments of patient text, so it keeps itself out of git. */
export function createStore({ folder, reviews, ignore }: Store): void {
  saving(folder, () => {
    fs.mkdirSync(folder, { recursive: true });
    // Also where the folders were made by hand, to copy a colleague's journal in.
    if (!fs.existsSync(ignore)) replaceFile(ignore, IGNORE_ALL);
    fs.mkdirSync(reviews, { recursive: true });
  });
}
