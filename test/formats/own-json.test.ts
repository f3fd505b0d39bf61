import { expect, test } from "vitest";
import { jsonLines } from "../support/folder";
import { project } from "../support/notes";
import { read, readClean } from "../support/read";

const text = "Took aspirin for fever.";
const FEVER = { text: "fever", type: "Problem" };
const TREATS = { type: "treats", head: { text: "aspirin" }, tail: { text: "fever" } };
const fenced = (value) =>
  `Here you are:\n\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\`\nDone.`;

test.each([
  [{ entities: [{ entity: "fever", label: "Problem", verdict: "PASS" }] }, FEVER],
  [{ Entities: [{ Text: "fever", entityType: "Problem", correct: true }] }, FEVER],
  [
    { output: { ents: [{ word: "fever", begin: "17", end: "22", verdict: "1" }] } },
    { offsets: [{ start: 17, end: 22 }] },
  ],
  [
    { triples: [{ subject: "aspirin", predicate: "treats", object: "fever", verdict: true }] },
    TREATS,
  ],
  [{ relations: [{ source: "aspirin", label: "treats", target: "fever", verdict: "ok" }] }, TREATS],
  [{ entities: { Drug: [], Problem: [{ text: "fever", verdict: "pass" }] } }, FEVER],
  [{ annotations: [{ ...FEVER, verdict: "pass" }] }, FEVER],
  [{ spans: [{ ...FEVER, verdict: "pass" }] }, FEVER],
  [{ spans: [{ ...FEVER, start: 17, end: 22, verdict: "pass" }] }, FEVER],
  [
    {
      relationships: [
        {
          source: { id: "aspirin", type: "Drug" },
          type: "treats",
          target: "fever",
          verdict: "pass",
        },
      ],
    },
    TREATS,
  ],
  [{ reply: fenced({ entities: [{ ...FEVER, verdict: "pass" }] }) }, FEVER],
  [{ entities: fenced([{ ...FEVER, verdict: "pass" }]) }, FEVER],
])("%j needs no mapping", async (record, claim) => {
  const { candidates } = await readClean({ "a.jsonl": jsonLines([{ text, ...record }]) });
  expect(candidates).toMatchObject([{ claim, verdict: "pass" }]);
});

test.each([[{ entities: [FEVER] }], [[FEVER]]])("a saved reply with %j loads", async (value) => {
  const { claims } = await readClean({ "note.md": fenced(value), "note.txt": text });
  expect(claims).toMatchObject([FEVER]);
});

test("a list that is not read is counted", async () => {
  const { notices } = await readClean({ "a.json": { text, entities: [], drugs: [{}, {}] } });
  expect(notices).toEqual(['a.json: not candidates, so not checked: 2 items of "drugs".']);
});

test("a relation's ends may be numbers that are ids, but not positions", async () => {
  const entities = [
    { id: 7, text: "aspirin" },
    { id: 8, text: "fever" },
  ];
  const relations = [
    { head: 7, type: "treats", tail: 8 },
    { head: 0, type: "treats", tail: 1 },
  ];
  const { claims, problems } = await read({ "a.json": { text, entities, relations } });
  expect(claims.slice(2)).toMatchObject([TREATS]);
  expect(problems).toEqual([expect.stringContaining("relation 2 has numbers for its ends")]);
});

const OWN = jsonLines(
  [
    ["c1", text, "aspirin", "fever"],
    ["c2", "Given codeine for a cough.", "codeine", "cough"],
  ].map(([ref, story, drug, problem]) => ({
    case_ref: ref,
    story,
    model: {
      hits: [
        { said: drug, sort: "Medication" },
        { said: problem, sort: "Symptom" },
      ],
    },
  })),
);
const FIELDS = {
  id: "case_ref",
  text: "story",
  entities: "model.hits",
  entity: { text: "said", type: "sort" },
};

test("a file in which nothing is recognised fails with its keys, until its fields are proposed and saved", async () => {
  const made = project({ "own.jsonl": OWN });
  const refused = await made.run("check", "own.jsonl");
  expect(refused.status).toBe(2);
  expect(refused.stderr).toContain('Found "case_ref", "story", "model"');
  expect(refused.stderr).not.toContain("0 flagged");

  const proposed = await made.run("fields", "own.jsonl", "--save");
  expect(JSON.parse(proposed.stdout)).toEqual({ fields: FIELDS });
  expect(proposed.stderr).toContain("read as 4 entities in 2 documents");
  expect((await made.rows("own.jsonl")).map(({ document, start }) => [document, start])).toEqual([
    ["c1", 5],
    ["c1", 17],
    ["c2", 6],
    ["c2", 20],
  ]);
});

test("a proposal is tried on the start of a long file", async () => {
  const { stderr } = await project({ "own.jsonl": OWN.repeat(501) }).run("fields", "own.jsonl");
  expect(stderr).toContain("2,000 entities in its first 1,000 documents");
});

test("fields are proposed for a table's columns", async () => {
  const made = project({
    "own.csv": `case_ref;story;said;sort\nc1;${text};aspirin;Drug\nc1;${text};fever;Drug\n`,
  });
  await made.run("fields", "own.csv", "--save");
  expect(await made.rows("own.csv")).toMatchObject([{ document: "c1", start: 5 }, { start: 17 }]);
});

const SETTINGS = JSON.stringify({ fields: FIELDS }, null, 2);

test.each([
  ["a byte order mark and CRLF", `\uFEFF${SETTINGS.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\uFEFF${SETTINGS}`, "utf16le")],
  ["a comment in Windows-1252", Buffer.from(`// Café\n\n${SETTINGS}`, "latin1")],
  ["names in another case", SETTINGS.replace("story", "Story")],
])("settings with %s are read", async (_, content) => {
  const made = project({ "own.jsonl": OWN, "overread.json": content });
  expect(await made.rows("own.jsonl")).toHaveLength(4);
});

test("a setting in another case is refused at its line", async () => {
  const made = project({ "own.jsonl": OWN, "overread.json": SETTINGS.replace("fields", "Fields") });
  expect((await made.run("check", "own.jsonl")).stderr).toMatch(/overread.json:2:\d+: .*"Fields"/);
});
