import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { jsonLines } from "../support/folder";
import { note, notes, project } from "../support/notes";

const decisionsIn = (rows) =>
  rows.filter((it) => it.decision).map((it) => [it.document, it.candidate, it.decision]);

test("a decided flag stays listed, and check then exits 0", async () => {
  const { run } = project({ "a.jsonl": notes("a") });
  const decided = await run("decide", "a.jsonl", "a", "e2", "keep");
  expect(decided).toMatchObject({ status: 0, stdout: "kim kept pneumonia (Diagnosis) in a.\n" });
  const { status, rows } = await run("check", "a.jsonl", "--format", "jsonl");
  expect([status, decisionsIn(rows)]).toEqual([0, [["a", "e2", "keep"]]]);
});

test.each(["default", "paper"])(
  "under %s, rejections flag another document, even once their file is gone",
  async (policy) => {
    const { run, rows, path } = project({
      "overread.json": { policy },
      "a.jsonl": notes("ab"),
      "c.jsonl": notes("c"),
    });
    expect((await rows("c.jsonl"))[2].tier).toBe("allow");
    for (const id of "ab") await run("decide", "a.jsonl", id, "e3", "reject");
    fs.rmSync(path("a.jsonl"));
    const [cough, , patient] = await rows("c.jsonl");
    expect(patient).toMatchObject({ tier: "downgrade", decision: null });
    expect(patient.findings.map(({ code }) => code)).toContain("known-bad-pattern");
    expect(cough.tier).toBe("allow");
  },
);

describe("a decision", () => {
  test("survives reordering, renaming, other line ends and a new run of the model", async () => {
    const record = { ...note("a"), text: "A cough.\nThe patient." };
    const { run, rows, write } = project({ "a.jsonl": jsonLines([record]) });
    await run("decide", "a.jsonl", "a", "e3", "reject");
    const entities = [{ text: "new" }, { ...record.entities[2], id: "x9", confidence: 0.4 }];
    write("b.json", [note("z"), { id: "a", text: "A cough.\r\nThe patient.", entities }]);
    expect(decisionsIn(await rows("b.json"))).toEqual([["a", "x9", "reject"]]);
  });

  test("never leaks to another document, a twin or another type", async () => {
    const twin = { text: "cough", type: "Symptom" };
    const record = { text: "Cough and cough.", entities: [twin, twin, { ...twin, type: "Sign" }] };
    const { run, rows } = project({
      "a.json": [
        { id: "a", ...record },
        { id: "b", ...record },
      ],
    });
    await run("decide", "a.json", "a", "e2", "reject");
    expect(decisionsIn(await rows("a.json"))).toEqual([["a", "e2", "reject"]]);
  });

  test("is stale, and not applied, while its narrative is changed", async () => {
    const { run, rows, write } = project({
      "n.extractions.json": { entities: ["rash"] },
      "n.txt": "A cough.",
    });
    await run("decide", ".", "n", "e1", "keep");
    write("n.txt", "A dry cough.");
    expect(await rows(".")).toMatchObject([{ decision: null, stale: "keep" }]);
    write("n.txt", "A cough.");
    expect(await rows(".")).toMatchObject([{ decision: "keep", stale: null }]);
  });

  test("replaces the last one, even from a clock that is behind, and only it teaches", async () => {
    const { run, rows, memory } = project({ "a.jsonl": notes("a") });
    await run("decide", "a.jsonl", "a", "e3", "reject");
    await run("decide", "a.jsonl", "a", "e3", "keep", "--now", "2020-01-01");
    expect(decisionsIn(await rows("a.jsonl"))).toEqual([["a", "e3", "keep"]]);
    expect((await memory()).verdicts.entity).toEqual({ passes: 1, fails: 0 });
  });
});

test.each(["default", "paper"])(
  "under %s, undo leaves the memory as if nothing had been decided",
  async (policy) => {
    const { run, rows, memory } = project({
      "overread.json": { policy },
      "a.jsonl": notes("abc", "fail"),
    });
    await run("learn", "a.jsonl");
    await run("decide", "a.jsonl", "a", "e3", "reject");
    const before = [await memory(), await rows("a.jsonl")];
    await run("decide", "a.jsonl", "a", "e3", "keep");
    await run("decide", "a.jsonl", "b", "e1", "reject");
    expect(await memory()).not.toEqual(before[0]);
    expect((await run("undo")).stdout).toBe("Undone: kim rejected cough (Symptom) in b.\n");
    await run("undo");
    expect([await memory(), await rows("a.jsonl")]).toEqual(before);
  },
);

test("undo takes back one's own decision, not a colleague's later one", async () => {
  const { run, rows } = project({ "a.jsonl": notes("a") });
  await run("decide", "a.jsonl", "a", "e1", "keep");
  await run("decide", "a.jsonl", "a", "e2", "reject", "--reviewer", "lee");
  await run("undo");
  expect(decisionsIn(await rows("a.jsonl"))).toEqual([["a", "e2", "reject"]]);
});

test("an unknown or shared id is refused, with what there is to choose", async () => {
  const { run, rows } = project({
    "a.jsonl": notes("ab") + jsonLines([{ ...note("b"), text: "Other." }]),
  });
  const refusal = async (...address) => (await run("decide", "a.jsonl", ...address, "keep")).stderr;
  expect(await refusal("z", "e1")).toContain("there is no document “z”. There is a, b, b.");
  expect(await refusal("a", "e9")).toContain(
    "a.jsonl:1: the document “a” has no candidate “e9”. It has e1, e2, e3.",
  );
  expect(await refusal("b", "e1")).toContain("a.jsonl:2, a.jsonl:3");
  await run("decide", "a.jsonl", "b", "e1", "keep", "--line", "3");
  expect((await rows("a.jsonl")).filter((it) => it.decision)).toMatchObject([{ line: 3 }]);
});

describe("the journal", () => {
  const JOURNAL = ".overread/reviews/kim.jsonl";

  test("keeps a torn line, names it, and loses no other", async () => {
    const { run, path, read } = project({ "a.jsonl": notes("a") });
    await run("decide", "a.jsonl", "a", "e1", "keep");
    fs.appendFileSync(path(JOURNAL), '{"v":1,"id":"torn');
    await run("decide", "a.jsonl", "a", "e2", "reject");
    const { rows, stderr, status } = await run("check", "a.jsonl", "--all", "--format", "jsonl");
    expect([status, decisionsIn(rows).length]).toEqual([0, 2]);
    expect(stderr).toContain(`${JOURNAL}:2: this line is damaged`);
    expect(read(JOURNAL)).toContain('"torn\n');
  });

  test("of a later release is refused, not misread", async () => {
    const { run } = project({ "a.jsonl": notes("a"), [JOURNAL]: '{"v":2}\n' });
    const { status, stderr } = await run("check", "a.jsonl");
    expect([status, stderr]).toEqual([2, expect.stringContaining("kim.jsonl:1: a later release")]);
  });

  test("stays in the store and out of git, whatever the reviewer is called", async () => {
    const { run, snapshot, read } = project({ "a.jsonl": notes("a") });
    await run("decide", "a.jsonl", "a", "e1", "keep", "--reviewer", "../../O'Neil: x");
    const journals = Object.keys(snapshot()).filter((name) => /Neil/.test(name));
    expect(journals).toEqual([expect.stringMatching(/^\.overread\/reviews\/[^/.]+\.jsonl$/)]);
    expect(read(".overread/.gitignore")).toMatch(/^\*$/m);
  });
});
