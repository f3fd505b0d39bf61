import fs from "node:fs";
import path from "node:path";
import { replaceFile, saving } from "../formats/save";

export const STORE_FOLDER = ".overread";

/** Where everything that Overread keeps for a project lies. */
export interface Store {
  readonly folder: string;
  readonly reviews: string;
  readonly learned: string;
  readonly database: string;
}

export function storeAt(folder: string): Store {
  return {
    folder,
    reviews: path.join(folder, "reviews"),
    learned: path.join(folder, "learned.jsonl"),
    database: path.join(folder, "memory.sqlite"),
  };
}

/** Makes the store's folders. It holds fragments of patient text, so it keeps itself out of git. */
export function createStore({ folder, reviews }: Store): void {
  if (fs.existsSync(reviews)) return;
  const ignore = path.join(folder, ".gitignore");
  saving(folder, () => {
    fs.mkdirSync(folder, { recursive: true });
    if (!fs.existsSync(ignore)) {
      replaceFile(ignore, "# Overread's store holds fragments of patient text.\n*\n");
    }
    fs.mkdirSync(reviews, { recursive: true });
  });
}
