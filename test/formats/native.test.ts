import { describe, expect, test } from "vitest";
import { writeNativeRecord } from "../../server/src/formats/native/write";
import { jsonLines } from "../support/folder";
import { read } from "../support/read";

const text = "Aspirin eased the headache.";
const one = (record) => read({ "x.jsonl": jsonLines([{ id: "n", text, ...record }]) });
const claimsOf = ({ documents }) => documents[0].candidates.map(({ claim }) => claim);

test("a relation may name its entities by id, or take their types by their words", async () => {
  const entities = [
    { id: "T1", text: "Aspirin", type: "Treatment", start: 0, end: 7 },
    { text: "headache", type: "Symptom" },
  ];
  const result = await one({
    entities,
    relations: [{ head_id: "T1", type: "TREATS", tail: "Headache" }],
  });
  expect(result.documents[0].candidates.map(({ id }) => id)).toEqual(["T1", "e2", "r1"]);
  expect(claimsOf(result)[2]).toMatchObject({
    head: { text: "Aspirin", type: "Treatment", entity: "T1" },
    tail: { text: "Headache", type: "Symptom" },
  });
});

test("fields are read as models write them", async () => {
  const result = await one({
    entities: [
      { text: "Aspirin", type: null, start: "0", end: 7.0, verdict: " PASS", confidence: "high" },
      { id: "e1", text: 500, spans: [[0, 1], { start: 2, end: 3 }], verdict: false },
      "headache",
    ],
    questions: [
      { question: "What?", answer: ["aspirin", 81], verdict: "soft", verdict_source: "self" },
    ],
  });
  expect(result.problems).toEqual([]);
  expect(result.documents[0].candidates).toMatchObject([
    { id: "e1", verdict: "pass", claim: { type: "", offsets: [{ start: 0, end: 7 }] } },
    { id: "e1~2", verdict: "fail", claim: { text: "500", offsets: [{ end: 1 }, { start: 2 }] } },
    { id: "e3", claim: { text: "headache" } },
    { id: "q1", source: "self", claim: { answer: "aspirin, 81" } },
  ]);
});

test.each([
  [
    { entities: [{ finding: "x" }, { text: "Aspirin" }] },
    'entity 1 has no "text". Found "finding": map it under "fields" in overread.json.',
    ["e2"],
  ],
  [{ entities: [{ text: "Aspirin" }, 7] }, "entity 2 is 7, not an object.", ["e1"]],
  [
    { entities: [{ text: "Aspirin", verdict: "maybe" }] },
    'entity 1 has "verdict": "maybe", but expected one of pass, soft, fail.',
    ["e1"],
  ],
  [
    { entities: [{ text: "Aspirin", start: 1.5 }] },
    'entity 1 has "start": 1.5, but expected a whole number.',
    ["e1"],
  ],
  [
    { entities: "none", questions: [{ answer: "x" }] },
    'the document "n" is incomplete: the reply has no JSON (“none”).',
    ["q1"],
  ],
  [
    { relations: [{ head_id: "T9", type: "T", tail: "x" }] },
    'relation 1 has "head_id": "T9", but no entity has that id.',
    [],
  ],
  [
    { relations: [{ agent: "a", type: "T", tail: "x" }] },
    'relation 1 has no "head" or "head_id". Found "agent": map it under "fields" in overread.json.',
    [],
  ],
])("%j is reported, and the rest of its document loads", async (record, message, ids) => {
  const { documents, problems } = await one(record);
  expect(problems.map((it) => it.replace(/^x.jsonl:1:\d+: /, ""))).toEqual([message]);
  expect(documents[0].candidates.map(({ id }) => id)).toEqual(ids);
});

test("a problem in an indented file names the candidate's own line", async () => {
  const { problems } = await read({
    "x.json": { text, entities: [{ text: "Aspirin" }, { type: "A" }] },
  });
  expect(problems).toEqual(['x.json:7:5: entity 2 has no "text".']);
});

test("a file with no list of candidates says what it has", async () => {
  const { problems } = await one({ findings: [] });
  expect(problems).toEqual([
    'x.jsonl: no record has "entities", "relations" or "questions". Found "id", "text", "findings". Map them under "fields" in overread.json, or run "overread fields" on this file.',
  ]);
});

describe("a document's id", () => {
  test("is the narrative's hash when it is missing or random", async () => {
    const records = [{ text }, { id: "doc_0a1b2c3d", text }, { text: "Other." }];
    const { ids } = await read({
      "x.jsonl": jsonLines(records.map((it) => ({ ...it, entities: [] }))),
    });
    expect(ids[0]).toBe(ids[1]);
    expect(ids[2]).not.toBe(ids[0]);
  });

  test("keeps every digit of a long number", async () => {
    const { ids } = await read({
      "x.json": '{"id": 12345678901234567891, "text": "a", "entities": []}',
    });
    expect(ids).toEqual(["12345678901234567891"]);
  });
});

describe("a record without text", () => {
  const record = { id: 7, entities: [] };

  test("takes the file beside it, and is titled after it if it has no id", async () => {
    const { documents } = await read({
      "note.extractions.json": { entities: [] },
      "note.txt": `\uFEFF${text}`,
    });
    expect(documents).toMatchObject([{ title: "note", text, hadByteOrderMark: true }]);
  });

  test.each([
    ["notes.csv", `\uFEFFID;Text\r\n6;Other.\r\n7;${text}\r\n`],
    ["notes.jsonl", jsonLines([{ id: "7", text }])],
  ])("takes its row of %s", async (name, table) => {
    const { documents } = await read({ "x.json": record, [name]: table }, [name]);
    expect(documents).toMatchObject([{ id: "7", text }]);
  });
});

const PIPELINE_RECORD = {
  uid: "p1",
  text,
  tasks: {
    ner: [
      {
        entity: "Aspirin",
        category: "Treatment",
        start_char: 0,
        end_char: 7,
        verifier_status: "MMED_PASS",
      },
    ],
    re: [
      {
        head: "Aspirin",
        head_type: "Treatment",
        relation: "TREATS",
        tail: "headache",
        tail_type: "Symptom",
      },
    ],
    qa: [
      {
        question: "Why?",
        answer: "fever",
        category: "symptom",
        context: text,
        verifier_status: "HARD_FAIL",
      },
    ],
  },
};

test("a record of the DBPM pipeline is read by its field names", async () => {
  const { documents, problems } = await read({ "x.json": PIPELINE_RECORD });
  expect(problems).toEqual([]);
  expect(documents[0]).toMatchObject({
    id: "p1",
    candidates: [
      {
        verdict: "pass",
        claim: { text: "Aspirin", type: "Treatment", offsets: [{ start: 0, end: 7 }] },
      },
      { verdict: undefined, claim: { type: "TREATS" } },
      { verdict: "fail", claim: { answer: "fever", context: text } },
    ],
  });
});

describe("writing", () => {
  test("keeps unknown fields, exact numbers, unreadable candidates and fields that are in the way", async () => {
    const json = `{"n":12345678901234567891,"text":"a","entities":[{"text":"a","p":1.0,"tier":2},{"x":1}]}`;
    const { records } = await read({ "x.jsonl": json });
    expect(writeNativeRecord(records[0], [{ fields: { tier: "allow" } }])).toBe(
      `${json.replace('"tier":2', '"tier":"allow","original_tier":2')}\n`,
    );
  });

  test("turns a pipeline record into a native one that reads the same", async () => {
    const { records, documents } = await read({ "x.json": PIPELINE_RECORD });
    const line = writeNativeRecord(records[0], Array(3).fill({ fields: {} }));
    expect(Object.keys(JSON.parse(line))).toEqual([
      "id",
      "text",
      "entities",
      "relations",
      "questions",
    ]);
    expect((await read({ "y.jsonl": line })).documents).toEqual(documents);
  });
});
