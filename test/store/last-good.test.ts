import { describe, expect, test } from "vitest";
import { jsonLines } from "../support/folder";
import { eventually, startServer } from "../support/lsp";
import { project } from "../support/notes";
import { command, DATABASE, targetsIn } from "../support/store";

const FILE = "a.extractions.jsonl";
const ONTOLOGY = "type Symptom\ntype Treatment\nrelation EASES\nrelation TREATS\n";
const GOOD = {
  "overread.json": '{\n  "ontology": "my.ontology",\n  "concepts": "codes.csv"\n}',
  // The opposite of what the built-in one says of these two relations.
  "my.ontology": `${ONTOLOGY}Treatment -> Symptom: EASES\n`,
  "codes.csv": "code,name\nC1,Headache\n",
};
const relation = (type) => ({ type, head: "e1", tail: "e2" });
const RECORD = {
  id: "a",
  text: "Aspirin eased the headache.",
  entities: [
    { id: "e1", text: "Aspirin", type: "Treatment", verdict: "pass" },
    { id: "e2", text: "headache", type: "Symptom", concept: "C9" },
  ],
  relations: [relation("EASES"), relation("TREATS")],
};
const conflict = (a, b) => `<<<<<<< HEAD\n${a}\n=======\n${b}\n>>>>>>> theirs\n`;
const BROKEN = [
  ["my.ontology", 5, `${ONTOLOGY}Treatment -> : EASES\n`],
  ["my.ontology", 5, ONTOLOGY + conflict("closed", "")],
  ["overread.json", 2, '{\n  "ontolgy": "my.ontology"\n}'],
  ["overread.json", 2, `{\n${conflict('"policy": "paper"', '"policy": "default"')}}`],
  ["codes.csv", 3, "code,name\nC1,Headache\nC9,\n"],
  ["codes.csv", 2, `code,name\n${conflict("C1,Headache", "C9,Headache")}`],
];

const opened = (files = {}) => project({ ...GOOD, [FILE]: jsonLines([RECORD]), ...files });
const flagsIn = ({ rows }) =>
  rows.flatMap(({ candidate, findings }) => findings.map(({ code }) => `${candidate} ${code}`));
const check = ({ run }) => run("check", FILE, "--format", "jsonl");

test.each(BROKEN)(
  "the last good %s stays in force while line %i is wrong",
  async (name, line, text) => {
    const made = opened();
    await made.run("learn", FILE);
    made.write(name, text);
    const before = made.snapshot();
    const checked = await check(made);
    expect([checked.status, flagsIn(checked)]).toEqual([
      1,
      ["e2 concept-mismatch", "r2 ontology-violation"],
    ]);
    expect(checked.stderr).toMatch(
      new RegExp(`^${name}:${line}:.*last good version stays in force`),
    );
    expect(made.snapshot()).toEqual(before);
    expect((await made.run("decide", FILE, "a", "e1", "keep")).status).toBe(0);
    expect((await check(made)).stderr).toBe(checked.stderr);
  },
);

describe("with no last good version", () => {
  test.each(BROKEN)(
    "of %s, review goes on without false flags or learning",
    async (name, line, text) => {
      const made = opened({ [name]: text });
      const checked = await check(made);
      expect([checked.status, checked.stderr]).toEqual([
        2,
        expect.stringContaining(`${name}:${line}:`),
      ]);
      const left = {
        "my.ontology": ["e2 concept-mismatch"],
        "codes.csv": ["r2 ontology-violation"],
      };
      expect(flagsIn(checked)).toEqual(left[name] ?? []);
      expect((await made.run("decide", FILE, "a", "e1", "keep")).status).toBe(0);
      for (const args of [
        ["learn", FILE],
        ["sign-off", FILE, "a"],
      ])
        expect((await made.run(...args)).status).toBe(2);
      expect(made.snapshot()[DATABASE]).toBeUndefined();
    },
  );
});

describe("blind review holds", () => {
  const BLIND = '{ "team": { "blind": true } }';
  test.each([
    [BLIND, ""],
    [BLIND, '{ "team": { "blind": false }, "polcy": 1 }'],
    ["{}", '{ "team": { "blind": true '],
    [undefined, '{ "team": { "blind": false, "adjudicators": ["lead"], "overlap": 2 } }'],
    [undefined, '{ "taem": { "blind": true } }'],
    [undefined, '{ "team": { "blnd": true } }'],
    [undefined, `{ "team": {\n${conflict('"blind": true', '"blind": false')}} }`],
  ])("when %j becomes %j", async (good, broken) => {
    const { run, write } = opened({ "overread.json": good ?? broken });
    await run("learn", FILE);
    write("overread.json", broken);
    expect((await run("whoami")).stdout).toBe("kim (blind)\n");
  });
});

test.each([
  ['{ "team": { "reviewers": ["kim"] } }', '{ "team": { "reviewers": ["kim"], "overlap": "x" } }'],
  ['{ "team": { "blind": false } }', '{ "team": { "blind": false }, "polcy": 1 }'],
  [undefined, '{ "sources": ["team-a/blind/run.jsonl"], "polcy": 1 }'],
])("nobody is made blind when %j becomes %j", async (good, broken) => {
  const { run, write } = opened({ "overread.json": good ?? broken });
  await run("learn", FILE);
  write("overread.json", broken);
  expect((await run("whoami")).stdout).not.toContain("blind");
});

test("the editor shows an error on its line after a restart, reviews on, and notices the mending", async () => {
  const made = opened();
  const first = await startServer(made.root);
  await eventually(() =>
    Object.keys(made.snapshot()).filter((it) => /last-good.*\.(json|csv|ontology)$/.test(it)),
  ).toHaveLength(3);
  await first.kill();
  made.write("my.ontology", BROKEN[0][2]);
  const server = await startServer(made.root);
  await eventually(() => server.diagnostics("my.ontology")).toMatchObject([
    { severity: 1, range: { start: { line: 4 } } },
  ]);
  const { page } = await server.openPage(FILE);
  const codes = () => server.diagnostics(page)?.map(({ code }) => code);
  await eventually(codes).toContain("ontology-violation");
  await command(server, "decide", (await targetsIn(server, FILE))[0], "keep");

  made.write("my.ontology", `${ONTOLOGY}Treatment -> Symptom: EASES, TREATS\n`);
  await eventually(() => server.diagnostics("my.ontology")).toEqual([]);
  await eventually(codes).not.toContain("ontology-violation");
});

test("the editor learns once a file that was never good is mended, and edits no broken settings", async () => {
  const made = opened({ "overread.json": BROKEN[2][2] });
  const server = await startServer(made.root);
  await eventually(() => server.diagnostics("overread.json")).toHaveLength(1);
  const adding = server.request("overread/addSources", { uris: [server.uri(FILE)] });
  await expect(adding).rejects.toThrow("overread.json:2");
  expect(made.snapshot()[DATABASE]).toBeUndefined();
  made.write("overread.json", GOOD["overread.json"]);
  await eventually(() => made.snapshot()[DATABASE]).toBeDefined();
});

test("an emptied ontology is an error, and the one before stays in force", async () => {
  const made = opened();
  await made.run("learn", FILE);
  const before = flagsIn(await check(made));
  made.write("my.ontology", "");
  await made.run("learn", FILE);
  const after = await check(made);
  expect(flagsIn(after)).toEqual(before);
  expect(after.stderr).toContain("my.ontology: this file is empty");
});
