import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { bench, ENTITIES_ONLY, NOTE } from "../pipeline/support";
import { notes, project } from "../support/notes";

const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" });
const seenIn = (root) =>
  git(root, "ls-files", "--others", "--exclude-standard").split("\n").filter(Boolean);

test.each([
  ["data", "*.tmp\r\n!*.jsonl"],
  ["data", undefined],
  [".", "# Café\n*.tmp\n"],
  [".overread", "*.tmp\n"],
])("git sees the user's files and none of the store in %s, beside %j", async (store, lines) => {
  const { root, run, read } = project({
    "overread.json": {},
    "a.jsonl": notes("ab", "fail"),
    ...Object.fromEntries(
      ["mine.jsonl", "index/page.json", "reviews/paper.md"].map((it) => [`${store}/${it}`, ""]),
    ),
    ...(lines && { [`${store}/.gitignore`]: lines }),
  });
  git(root, "init");
  const [before, inStore] = [seenIn(root), (...args) => run("--store", store, ...args)];
  const news = () => seenIn(root).filter((file) => !before.includes(file));
  await inStore("learn", "a.jsonl");
  await inStore("whoami", "kim");
  await inStore("decide", "a.jsonl", "a", "e1", "keep");
  await inStore("erase", "a.jsonl", "b", "--yes");
  expect(seenIn(root)).toEqual(before);

  await inStore("share", "--yes");
  await inStore("decide", "a.jsonl", "a", "e2", "keep");
  expect(news().filter((it) => !it.includes(".git"))).toEqual([
    `${store}/reviews/kim.jsonl`.replace("./", ""),
  ]);
  await inStore("share", "--stop");
  expect(seenIn(root).filter((it) => !it.endsWith(".gitattributes"))).toEqual(before);
  expect(read(`${store}/.gitignore`).startsWith(lines ?? "#")).toBe(true);
});

test.each([
  ["shows the journals", "*.tmp\n", ["data/.gitignore", "data/a.jsonl"]],
  ["hides the whole folder", "# Overread's store holds fragments of patient text.\n*\n", []],
])("after the next command, a .gitignore that %s shows nothing new", async (_, lines, seen) => {
  const { root, run, write } = project({ "data/a.jsonl": notes("a") });
  git(root, "init");
  await run("--store", "data", "decide", "data/a.jsonl", "a", "e1", "keep");
  write("data/.gitignore", lines);
  write("data/reviews/kim.jsonl.orig", "");
  await run("--store", "data", "whoami");
  expect(seenIn(root)).toEqual(seen);
});

test("git does not see a run's log of calls", async () => {
  const { root, extract } = await bench({ "note.txt": NOTE });
  git(root, "init");
  await extract("note.txt", ...ENTITIES_ONLY, "--out", "runs/[1].jsonl");
  expect(seenIn(root)).toEqual(["note.txt", "runs/[1].jsonl"]);
});

test("a .gitignore beside the journals lets them in only while they are shared", async () => {
  const { root, run } = project({ "a.jsonl": notes("a"), "data/reviews/.gitignore": "!*.jsonl\n" });
  git(root, "init");
  const journalsAfter = async (...args) => {
    await run("--store", "data", ...args);
    return seenIn(root).filter((it) => it.endsWith("kim.jsonl"));
  };
  expect(await journalsAfter("decide", "a.jsonl", "a", "e1", "keep")).toEqual([]);
  expect(await journalsAfter("share", "--yes")).toEqual(["data/reviews/kim.jsonl"]);
  expect(await journalsAfter("share", "--stop")).toEqual([]);
});
