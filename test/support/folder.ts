import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

/** A temporary folder with these files, removed after the test. Objects are written as JSON. */
export function folder(files = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "overread-")));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const made = {
    root,
    path: (name) => path.join(root, name),
    read: (name) => fs.readFileSync(made.path(name), "utf8"),
    write(name, content) {
      const plain = typeof content === "string" || Buffer.isBuffer(content);
      fs.mkdirSync(path.dirname(made.path(name)), { recursive: true });
      fs.writeFileSync(made.path(name), plain ? content : JSON.stringify(content, null, 2));
    },
  };
  for (const [name, content] of Object.entries(files)) made.write(name, content);
  return made;
}

export const jsonLines = (records) => records.map((each) => `${JSON.stringify(each)}\n`).join("");
