import fs from "node:fs";
import { expect, test } from "vitest";
import { launch, overread } from "../support/cli";
import { jsonLines } from "../support/folder";
import { note, notes, project } from "../support/notes";

test("check prints a line for each flag, exits 1, and writes nothing", async () => {
  const { run, snapshot } = project({ "a.jsonl": notes("a", "fail") });
  const before = snapshot();
  const { status, rows, stderr } = await run("check", "a.jsonl", "--format", "jsonl");
  expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
  expect(rows).toMatchObject([
    {
      file: "a.jsonl",
      document: "a",
      candidate: "e2",
      kind: "entity",
      start: null,
      end: null,
      tier: "downgrade",
      risk: expect.any(Number),
      decision: null,
      findings: [
        { code: "not-in-text", tier: "downgrade", message: expect.stringContaining("pneumonia") },
      ],
    },
  ]);
  expect(snapshot()).toEqual(before);
});

test("--all lists every candidate in code points, and a verdict does not set the tier", async () => {
  const { rows } = project({
    "a.json": { text: "😀 é\r\ncough", entities: [{ text: "cough", verdict: "fail" }] },
  });
  expect(await rows("a.json")).toMatchObject([
    { start: 5, end: 10, tier: "allow", verdict: "fail" },
  ]);
});

test("the text output marks the span under the narrative's line", async () => {
  const relations = [
    { head: "ECG", head_type: "Test", type: "TREATS", tail: "angina", tail_type: "Diagnosis" },
  ];
  const { run } = project({
    "a.json": { id: "n", text: "Title\n😀 An ECG showed angina.\u001b[2J", relations },
  });
  const { stdout, stderr } = await run("check", "a.json");
  expect(stdout).toContain("a.json:1: n r1 ECG —TREATS→ angina\n");
  expect(stdout).toContain(
    "    2 | 😀 An ECG showed angina. [2J\n      |       ^^^        ^^^^^^\n",
  );
  expect(stderr).toBe("1 candidate in 1 document: 1 flagged, 1 undecided.\n");
});

test.each([
  [{ CI: "true" }, false],
  [{ FORCE_COLOR: "0" }, false],
  [{ FORCE_COLOR: "1" }, true],
  [{ FORCE_COLOR: "1", NO_COLOR: "1" }, false],
])("with %o, colour goes down a pipe: %s", async (env, isColoured) => {
  const { root } = project({ "a.jsonl": notes("a") });
  const { stdout } = await launch(root, ["check", "a.jsonl"], env);
  expect(stdout).toContain("not-in-text");
  expect(stdout.includes("\u001b[")).toBe(isColoured);
});

test("a broken record is named, the others are checked, and the status is 2", async () => {
  const { run } = project({ "a.jsonl": `${notes("a")}{"id": \n${notes("b")}` });
  const { status, rows, stderr } = await run("check", "a.jsonl", "--format", "jsonl");
  expect(status).toBe(2);
  expect(stderr).toMatch(/^a.jsonl:2:\d+: not valid JSON/);
  expect(rows.map(({ document }) => document)).toEqual(["a", "b"]);
});

test("a folder gives its extraction files in order, and no other JSON", async () => {
  const { rows } = project({
    "data/10.json": note("ten"),
    "data/2.jsonl": notes(["two"]),
    "data/package.json": { name: "x", text: "not a note" },
    "data/.hidden/3.json": note("hidden"),
    "data/node_modules/4.json": note("module"),
  });
  expect([...new Set((await rows("data", "data/2.jsonl")).map((row) => row.document))]).toEqual([
    "two",
    "ten",
  ]);
});

test("global options work after the command, and settings are found from a subfolder", async () => {
  const { root, path, rows } = project({
    "overread.json": { policy: "paper" },
    "sub/a.jsonl": notes("a"),
  });
  expect((await overread(path("sub"), "check", "a.jsonl")).status).toBe(0);
  expect((await overread(root, "check", "sub", "--policy", "default")).status).toBe(1);
  expect((await rows("sub")).flatMap(({ findings }) => findings)).toEqual([]);
});

test("--ontology replaces the built-in one", async () => {
  const relations = [{ head: "a", head_type: "Gene", type: "EATS", tail: "b", tail_type: "Drug" }];
  const { rows } = project({
    "a.json": { text: "a b", relations },
    "mine.json": { pairs: [{ head: "Gene", tail: "Drug", relations: ["BINDS"] }] },
  });
  const [row] = await rows("a.json", "--policy", "paper", "--ontology", "mine.json");
  expect(row.findings).toMatchObject([
    { code: "ontology-violation", message: expect.stringContaining("BINDS") },
  ]);
});

test.each([
  [["check", "nowhere.json"], {}, "nowhere.json: no such file or folder"],
  [["check", "."], { "a.txt": "" }, ".: this folder has no extraction files."],
  [["check", "--now", "soon", "."], {}, "Expected an ISO 8601 time"],
  [["check", "--format", "xml", "."], {}, "Allowed choices are"],
  [["check", "."], { "overread.json": '{\n "policy": "papr"}' }, 'overread.json:2:12: "policy"'],
  [
    ["check", "."],
    { "overread.json": '{"signals": {"not-in-txt": "off"}}' },
    'Unrecognized key: "not-in-txt"',
  ],
  [
    ["check", "."],
    { "overread.json": { version: 2 } },
    "a later release of Overread wrote this file",
  ],
  [["undo"], {}, "kim has no decision to undo."],
  [["nonsense"], {}, "unknown command"],
])("%j with %j exits 2 and says why", async (args, files, message) => {
  const { status, stdout, stderr } = await project(files).run(...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test("export keeps every candidate and unknown field, and adds what was found and decided", async () => {
  const { run, read } = project({
    "a.jsonl": jsonLines([
      { ...note("a"), ward: 7 },
      { id: "b", text: "Well." },
    ]),
  });
  await run("decide", "a.jsonl", "a", "e2", "reject");
  expect((await run("export", "a.jsonl", "--to", "jsonl", "--out", "out/b.jsonl")).status).toBe(0);
  expect(
    read("out/b.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    {
      ward: 7,
      entities: [
        { text: "cough", tier: "allow", decision: null, findings: [] },
        { text: "pneumonia", tier: "downgrade", decision: "reject", reviewer: "kim" },
        { text: "patient" },
      ],
    },
    { id: "b", text: "Well." },
  ]);
});

test("no command changes an input, and export refuses to", async () => {
  const { run, snapshot, path } = project({
    "n.extractions.json": { ...note("n", "fail"), text: undefined },
    "n.txt": "A cough.",
  });
  fs.symlinkSync(path("n.extractions.json"), path("link"));
  const before = snapshot();
  await run("learn", ".");
  await run("decide", ".", "n", "e2", "reject");
  for (const out of ["n.extractions.json", "n.txt", "link", ".overread/reviews/kim.jsonl"]) {
    const { status, stderr } = await run("export", ".", "--to", "jsonl", "--out", out);
    expect([status, stderr]).toEqual([2, expect.stringContaining("Choose another name")]);
  }
  expect(snapshot()).toMatchObject(before);
});
