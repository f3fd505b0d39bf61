import fs from "node:fs";
import { expect, test } from "vitest";
import { Splitter } from "../../server/src/formats/json/split";
import { LIMITS } from "../../server/src/formats/limits";
import { folder, jsonLines } from "../support/folder";
import { note, project } from "../support/notes";
import { read, readClean, readPaths } from "../support/read";

const between = (line) => `${jsonLines([note("a")])}${line}\n${jsonLines([note("z")])}`;
const huge = () => "x".repeat(LIMITS.recordBytes + (1 << 20) - 1000);
const TOO_LARGE = "has 65 MB, and the limit is 64 MB. Split it.";

test("a narrative of 1 MB with 10,000 candidates loads", async () => {
  const text = "No fever was seen in the evening. ".repeat(32_000);
  const entities = Array.from({ length: 10_000 }, (_, index) => {
    const start = 3 + 34 * index;
    return { text: "fever", type: "Symptom", start, end: start + 5 };
  });
  const { candidates } = await readClean({ "a.jsonl": jsonLines([{ text, entities }]) });
  expect(candidates).toHaveLength(10_000);
});

test.each([
  ["a.jsonl", () => between(`{"text": "${huge()}"}`), "a.jsonl:2: this record"],
  [
    "a.json",
    () => JSON.stringify([note("a"), { text: huge() }, note("z")]).replaceAll(',{"', ',\n{"'),
    "a.json:4: this record",
  ],
  [
    "a.pubtator",
    () => `a|t|One\r\n\r\nb|t|${huge()}\r\nz|t|Two\r\n`,
    "a.pubtator:3: this document",
  ],
  [
    "a.csv",
    () => `id,narrative,entity,type\na,Cough.,cough,X\nb,${huge()},x,X\nz,Rash.,rash,X\n`,
    "a.csv:3: this row",
  ],
])(
  "in %s, a record past the limit on size is named, and the others load",
  async (name, content, place) => {
    const { ids, problems } = await read({ [name]: content() });
    expect([ids, problems]).toEqual([["a", "z"], [`${place} ${TOO_LARGE}`]]);
  },
);

test.each([
  ["n.ann", "n.ann:1: this document"],
  ["n.txt", "n.txt: this narrative"],
])("%s is refused by its size alone", async (name, place) => {
  const { path } = folder({ "n.ann": "T1\tX 0 5\tCough\n", "n.txt": "Cough." });
  // Sparse, and too large to be read at all.
  fs.truncateSync(path(name), 3 * 2 ** 30);
  const { problems } = await readPaths([path("n.ann")]);
  expect(problems[0]).toBe(`${place} has 3072 MB, and the limit is 64 MB. Split it.`);
});

test("check goes on past such a record deep in a large file, and then fails", async () => {
  const pad = "x".repeat(30_000);
  const before = jsonLines(Array.from({ length: 120 }, (_, id) => ({ ...note(`n${id}`), pad })));
  const { run } = project({
    "a.jsonl": before + between(`{"text": "${huge()}${pad.repeat(35)}"}`),
  });
  const { status, stderr, rows } = await run("check", "a.jsonl", "--format", "jsonl");
  expect([status, rows.length, rows.at(-1).document]).toEqual([2, 122, "z"]);
  expect(stderr).toMatch(/^a.jsonl:122: this record has 6\d MB, and the limit is 64 MB/m);
});

test("a record past the limit on size is not kept", () => {
  const splitter = new Splitter(true);
  const chunks = ['{"text": "', ...Array(66).fill("x".repeat(1 << 20)), '"}\n{}\n'];
  const slices = chunks.flatMap((chunk) => [...splitter.push(Buffer.from(chunk))]);
  expect(slices.map(({ bytes }) => bytes.length)).toEqual([0, 2]);
});

test("a record without its closing brace takes no other with it, however many follow", async () => {
  const records = Array.from({ length: 70 }, (_, id) => ({
    ...note(`n${id}`),
    pad: "x".repeat(1 << 20),
  }));
  const { ids, problems } = await read({
    "a.json": JSON.stringify(records, null, 2).replace("\n  },", ""),
  });
  expect(ids).toEqual(records.slice(1).map(({ id }) => id));
  expect(problems).toEqual([expect.stringContaining("not valid JSON")]);
});

const nested = (levels) =>
  `{"id": "deep", "text": "[[", "entities": [], "x": ${"[".repeat(levels - 1)}${"]".repeat(levels - 1)}}`;

test("nesting up to the limit loads", async () => {
  expect((await readClean({ "a.jsonl": between(nested(LIMITS.nesting)) })).ids).toHaveLength(3);
});

test.each([LIMITS.nesting + 1, 2_000_000])(
  "%i levels are named, and the others load",
  async (levels) => {
    const { ids, problems } = await read({ "a.jsonl": between(nested(levels)) });
    expect([ids, problems]).toEqual([
      ["a", "z"],
      ["a.jsonl:2:306: lists and objects are nested too deeply here: the limit is 256 levels."],
    ]);
  },
);

test("a document with too many candidates is named, and the others load", async () => {
  const entities = Array(LIMITS.candidates).fill("x");
  const { ids, problems } = await read({
    "a.jsonl": between(JSON.stringify({ text: "x", entities, questions: [{}] })),
  });
  expect([ids, problems]).toEqual([
    ["a", "z"],
    ["a.jsonl:2: this document has 100,001 candidates, and the limit is 100,000. Split it."],
  ]);
});
