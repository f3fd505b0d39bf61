import fs from "node:fs";
import { expect, test } from "vitest";
import { readDatabase } from "../../server/src/store/database";
import { storeAt } from "../../server/src/store/store";
import { startServer } from "../support/lsp";
import { project } from "../support/notes";
import { DATABASE } from "../support/store";

const FIXTURE = "test/fixtures/store-v1";
const FILES = ["clinic.extractions.json", "note.extractions.json"];

function opened() {
  const made = project({});
  fs.cpSync(FIXTURE, made.root, { recursive: true });
  fs.renameSync(made.path("store"), made.path(".overread"));
  return made;
}

const addressOf = ({ document, candidate }) => `${document} ${candidate}`;

test("the fixture holds every kind of line", () => {
  const lines = ["learned", "reviews/first", "reviews/second", "reviews/third"]
    .flatMap((name) => fs.readFileSync(`${FIXTURE}/store/${name}.jsonl`, "utf8").trim().split("\n"))
    .map((line) => JSON.parse(line));
  const kinds = lines.flatMap(({ action, ruling, items = [] }) => [
    ruling ? `rule ${ruling}` : action,
    ...items.map(({ decision, basis, added, adjudicates }) =>
      adjudicates ? "adjudicated" : added ? "added" : (basis ?? decision),
    ),
  ]);
  expect(new Set(kinds)).toEqual(
    new Set([
      ...["learn", "import", "move", "forget", "decide", "sign-off", "reason", "note", "undo"],
      ...["rule trust", "rule block", "rule forget"],
      ...["keep", "reject", "unsure", "correct", "added", "bulk", "implied", "adjudicated"],
    ]),
  );
});

test("its database is read", async () => {
  const { documents, sources } = await readDatabase(storeAt(`${FIXTURE}/store`));
  expect([documents.size, sources.map(({ path }) => path)]).toEqual([
    7,
    ["ward.extractions.jsonl", "published.json"],
  ]);
});

// Risks are left out, as they change with the patterns. A database of older patterns is rebuilt.
test("its decisions, rulings and verdicts give the findings that they gave", async () => {
  const { run, memory, rows: rowsOf, path } = opened();
  const { rows, stderr } = await run("check", ...FILES, "--all", "--format", "jsonl");
  expect(stderr).toBe("");
  const signedOff = ["e1", "e2", "e3", "e4", "e5", "e6", "e7", "e8", "r1", "r2", "q1", "q2"];
  const decided = rows.filter(({ decision }) => decision);
  expect(Object.fromEntries(decided.map((it) => [addressOf(it), it.decision]))).toEqual({
    ...Object.fromEntries(signedOff.map((id) => [`clinic-2 ${id}`, "keep"])),
    "clinic-3 e3": "reject",
    "clinic-3 e7": "reject",
    "clinic-3 a1": "keep",
    "clinic-4 e4": "reject",
    "note e5": "correct",
    "note e6": "unsure",
    "note e12": "reject",
    "note r1": "correct",
    "note q1": "keep",
  });

  // "note e4" is blocked by a ruling. Two others spare "room air" and "follow-up".
  const known = rows.filter(({ findings }) =>
    findings.some(({ code }) => code === "known-bad-pattern"),
  );
  expect(known.map(addressOf)).toEqual([
    ...["clinic-1 e9", "clinic-1 r1", "clinic-3 e7", "clinic-4 r5", "note e4", "note r3"],
  ]);
  expect(await memory()).toMatchObject({
    documents: 7,
    decisions: 21,
    verdicts: {
      entity: { passes: 70, fails: 26 },
      relation: { passes: 17, fails: 7 },
      question: { passes: 13, fails: 2 },
    },
  });

  fs.rmSync(path(DATABASE));
  expect(await rowsOf(...FILES)).toEqual(rows);
});

test("the editor shows its notes and reasons, and can add to it", async () => {
  const { root, read } = opened();
  const before = read(".overread/reviews/first.jsonl");
  const server = await startServer(root, { options: { reviewer: "first" } });
  const { page } = await server.openPage(FILES[1]);
  const { target, decision } = (await server.request("overread/marks", { uri: page })).find(
    ({ id }) => id === "e12",
  );
  const details = (await server.request("overread/details", target)).replaceAll("\\", "");
  expect(details).toMatch(/first rejected.*unsupported.*Note by first: Not in the narrative\./s);
  await server.execute({ command: "overread.server.undo", arguments: [decision.entry] });
  expect(read(".overread/reviews/first.jsonl").replace(before, "")).toMatch(/^\{.*"undo".*\}\n$/);
  expect(server.messages).toEqual([]);
});
