import fs from "node:fs";
import path from "node:path";
import { overread } from "./cli";
import { folder, jsonLines } from "./folder";

export const NOW = "2026-03-01T12:00:00Z";

/** A note in which e1 is right, e2 is invented, and e3 is a mistake that only the memory can know. */
export const note = (id, verdict) => ({
  id,
  text: `Seen in clinic ${id}. The patient has a cough.`,
  entities: [
    { text: "cough", type: "Symptom", verdict: verdict && "pass" },
    { text: "pneumonia", type: "Diagnosis" },
    { text: "patient", type: "Diagnosis", verdict },
  ],
});

export const notes = (ids, verdict) => jsonLines([...ids].map((id) => note(id, verdict)));

/** Notes with one flag each, padded so that 90 make a large file. */
export const bulky = (from, to, verdict) =>
  Array.from({ length: to - from }, (_, index) => ({
    ...note(`n${from + index}`, verdict),
    padding: "é".repeat(50_000),
  }));

/** A folder with these files, and the command line run in it at a fixed time. */
export function project(files) {
  const made = folder(files);
  const run = (...args) => overread(made.root, "--now", NOW, "--reviewer", "kim", ...args);
  return {
    ...made,
    run,
    rows: async (...args) => (await run("check", "--format", "jsonl", "--all", ...args)).rows,
    memory: async (...args) =>
      JSON.parse((await run("memory", "show", "--format", "json", ...args)).stdout),
    /** Every file's bytes, by its path. */
    snapshot: () =>
      Object.fromEntries(
        fs
          .readdirSync(made.root, { recursive: true, withFileTypes: true })
          .filter((entry) => entry.isFile())
          .map((entry) => path.join(entry.parentPath, entry.name))
          .map((file) => [path.relative(made.root, file), fs.readFileSync(file, "latin1")]),
      ),
  };
}
