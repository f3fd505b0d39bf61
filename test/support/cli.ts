import { spawn } from "node:child_process";
import path from "node:path";

export const CLI = path.resolve("dist/cli.js");

/** Runs the built command line in `cwd`. `rows` is its output read as JSON Lines. */
export const overread = (cwd, ...args) => launch(cwd, args);

/** The same with more environment variables. The promise has the process as `child`. */
export function launch(cwd, args, env = {}) {
  const plain = { ...process.env, FORCE_COLOR: undefined, NO_COLOR: undefined };
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...plain, ...env } });
  let stdout = "";
  let stderr = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
  const done = new Promise((resolve) => {
    child.on("close", (status) =>
      resolve({
        status,
        stdout,
        stderr,
        get rows() {
          return stdout
            .split("\n")
            .filter(Boolean)
            .map((line) => JSON.parse(line));
        },
      }),
    );
  });
  return Object.assign(done, { child });
}
