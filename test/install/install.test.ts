import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { folder } from "../support/folder";
import { notes } from "../support/notes";

const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

/** The files of this checkout, committed or not, as a repository with nothing installed or built. */
function freshClone() {
  const { root } = folder();
  const files = run(
    ".",
    "git",
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  ).split("\0");
  for (const file of files.filter((each) => fs.existsSync(each)))
    fs.cpSync(file, path.join(root, file));
  run(root, "git", "init", "-q");
  run(root, "git", "add", "-A");
  run(
    root,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.invalid",
    "commit",
    "-qm",
    "Test",
  );
  return root;
}

function expectWorking(overread) {
  const { root } = folder({ "a.jsonl": notes("ab", "fail") });
  expect(run(root, overread, "learn", "a.jsonl")).toBe("Learned 2 documents.\n");
  expect(spawnSync(overread, ["check", "a.jsonl"], { cwd: root }).status).toBe(1);
}

const QUIET = ["--no-audit", "--no-fund", "--prefer-offline"];

test("overread works when installed from npm pack", () => {
  const [clone, user] = [freshClone(), folder({ "package.json": {} })];
  run(clone, "npm", "pack", "--pack-destination", user.root);
  run(
    user.root,
    "npm",
    "install",
    ...QUIET,
    `./${fs.readdirSync(user.root).find((it) => it.endsWith(".tgz"))}`,
  );
  fs.rmSync(clone, { recursive: true });
  expectWorking(user.path("node_modules/.bin/overread"));
});

test.each([
  ["into a project", [], "node_modules/.bin/overread"],
  ["globally", ["--global", "--install-links", "--prefix", "."], "bin/overread"],
])("overread works when installed from a git URL %s", (_, options, program) => {
  const user = folder({ "package.json": {} });
  run(user.root, "npm", "install", ...QUIET, ...options, `git+file://${freshClone()}`);
  expectWorking(user.path(program));
});

test("npm start on a fresh clone prints the samples' flags without an editor, and else opens them", () => {
  const [clone, bin] = [freshClone(), folder()];
  for (const name of ["node", "npm", "sh"])
    fs.symlinkSync(run(".", "sh", "-c", `command -v ${name}`).trim(), bin.path(name));
  const start = () =>
    execFileSync(bin.path("npm"), ["start"], {
      cwd: clone,
      encoding: "utf8",
      stdio: "pipe",
      env: { ...process.env, PATH: bin.root },
    });
  expect(start()).toMatch(/not-in-text[^]*Install from VSIX/);
  expect(fs.existsSync(path.join(clone, "overread.vsix"))).toBe(true);

  bin.write("codium", '#!/bin/sh\necho "codium $@"\n');
  fs.chmodSync(bin.path("codium"), 0o755);
  expect(start()).toContain(
    `codium --new-window --extensionDevelopmentPath=${clone} ${clone}/samples`,
  );
});
