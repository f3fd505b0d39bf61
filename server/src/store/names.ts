import fs from "node:fs";
import os from "node:os";
import { replaceFile } from "../formats/save";
import * as z from "zod";
import { formatJsonFile, readJsonFile } from "../formats/json/file";
import { createStore, type Store } from "./store";

// Kept by account, since several people may work in one folder.
const namesSchema = z.record(z.string(), z.string().trim().min(1));

/** The name under which this account has chosen to review here. */
export function chosenName(store: Store): string | undefined {
  return readNames(store).get(accountName());
}

export function chooseName(store: Store, name: string): void {
  const names = Object.fromEntries(readNames(store).set(accountName(), name));
  createStore(store);
  replaceFile(store.names, formatJsonFile(names));
}

export function accountName(): string {
  try {
    return os.userInfo().username;
  } catch {
    // A container's user often has no account.
    return "reviewer";
  }
}

function readNames({ names }: Store): Map<string, string> {
  return new Map(fs.existsSync(names) ? Object.entries(readJsonFile(names, namesSchema)) : []);
}
