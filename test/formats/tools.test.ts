import { describe, expect, test } from "vitest";
import { jsonLines } from "../support/folder";
import { read, readClean } from "../support/read";

const text = "Took aspirin for fever.";
const ASPIRIN = { text: "aspirin", offsets: [{ start: 5, end: 12 }] };
const FEVER = { text: "fever", offsets: [{ start: 17, end: 22 }] };
const TREATS = { type: "treats", head: { text: "aspirin" }, tail: { text: "fever" } };
const verdictsOf = ({ candidates }) => candidates.map(({ verdict }) => verdict);

describe("LangExtract", () => {
  const file = (note, words, interval, more) => ({
    "a.jsonl": jsonLines([
      {
        extractions: [
          {
            extraction_class: "Diagnosis",
            extraction_text: words,
            char_interval: interval && { start_pos: interval[0], end_pos: interval[1] },
            ...more,
          },
        ],
        text: note,
        document_id: "doc_0a1b2c3d",
      },
    ]),
  });

  test("an extraction has its attributes' assertion and code, and no random id", async () => {
    const attributes = { negated: "true", cui: "C0015967" };
    const { claims, ids } = await readClean(file(text, "fever", [17, 22], { attributes }));
    expect(claims).toMatchObject([{ ...FEVER, assertion: "negated", concept: "C0015967" }]);
    expect(ids[0]).not.toMatch(/^doc_/);
  });

  test.each([
    ["was not located", text, "fever", null],
    ["lies inside another number", "Took 2.5 mg.", "5 mg", [7, 11]],
    ["has another case than a later one", "No fever. Fever now.", "Fever", [3, 8]],
  ])("one that %s has no offsets", async (_, note, words, interval) => {
    const { claims } = await readClean(file(note, words, interval));
    expect(claims).toMatchObject([{ text: words, offsets: undefined }]);
  });
});

describe("Label Studio", () => {
  const region = (id, start, end, label) => ({
    id,
    from_name: "label",
    to_name: "note",
    type: "labels",
    value: { start, end, labels: [label] },
  });
  const [drug, problem] = [region("a", 5, 12, "Drug"), region("b", 17, 22, "Problem")];
  const task = (more) => ({ "a.json": [{ id: 4, data: { note: text, ward: "B" }, ...more }] });

  test("regions and relations load, and the rest is counted", async () => {
    const result = [
      drug,
      problem,
      { ...problem, from_name: "assertion", type: "choices", value: { choices: ["absent"] } },
      { type: "relation", from_id: "b", to_id: "a", direction: "left", labels: ["treats"] },
      { from_name: "quality", type: "choices", value: { choices: ["good"] } },
    ];
    const cancelled = { was_cancelled: true, result: [region("c", 0, 4, "Verb")] };
    const { claims, notices } = await readClean(task({ annotations: [{ result }, cancelled] }));
    expect(claims).toMatchObject([ASPIRIN, { ...FEVER, assertion: "absent" }, TREATS]);
    expect(notices).toEqual([
      "a.json: not candidates, so not checked: 1 cancelled annotation, 1 choice or note on a span, 1 document-level choice.",
    ]);
  });

  test("annotations are verdicts on predictions", async () => {
    const predictions = [{ result: [drug, problem, region("c", 0, 4, "Verb")] }];
    const annotations = [{ result: [drug, problem] }, { result: [drug] }];
    expect(verdictsOf(await readClean(task({ predictions, annotations })))).toEqual([
      "pass",
      "soft",
      "fail",
    ]);
  });

  test("predictions that are listed by number are read from their annotations, or counted", async () => {
    const annotations = [{ result: [drug], prediction: { id: 8, result: [drug, problem] } }];
    const found = await readClean(task({ predictions: [8, 9], annotations }));
    expect(verdictsOf(found)).toEqual(["pass", "fail"]);
    expect(found.notices[0]).toContain("1 prediction of which the export has only the number");
  });

  test("a task that holds an address takes its narrative from elsewhere", async () => {
    const data = { text: "s3://ward/4.txt" };
    const files = { ...task({ data, completions: [{ result: [drug] }] }), "notes/4.txt": text };
    expect((await readClean(files, ["notes"])).claims).toMatchObject([ASPIRIN]);
  });

  test("the JSON-MIN export loads", async () => {
    const { claims } = await readClean({ "a.json": [{ id: 1, text, label: [drug.value] }] });
    expect(claims).toMatchObject([{ ...ASPIRIN, type: "Drug" }]);
  });
});

describe("Prodigy", () => {
  const spans = [
    { start: 5, end: 12, token_start: 1, token_end: 1, label: "DRUG", kb_id: "X1" },
    { start: 17, end: 22, token_start: 3, token_end: 3, label: "PROBLEM" },
  ];

  test("relations name tokens, and an accepted line passes", async () => {
    const relations = [{ head: 1, child: 3, label: "treats" }];
    const line = { text, spans, relations, answer: "accept", meta: { id: "n1" } };
    const found = await readClean({ "a.jsonl": jsonLines([line]) });
    expect(found.claims).toMatchObject([{ ...ASPIRIN, concept: "X1" }, FEVER, TREATS]);
    expect([found.ids, verdictsOf(found)]).toEqual([["n1"], ["pass", "pass", "pass"]]);
  });

  test("a rejection is a verdict only where the line has one candidate", async () => {
    const lines = [spans.slice(1), spans].map((it) => ({ text, spans: it, answer: "reject" }));
    const found = await readClean({ "a.jsonl": jsonLines(lines) });
    expect(verdictsOf(found)).toEqual(["fail", undefined, undefined]);
    expect(found.notices[0]).toContain("1 rejection of a whole line");
  });

  test("a relation to a token that is not there is named", async () => {
    const line = { text, spans, relations: [{ head: 1, child: 9 }] };
    const { problems, claims } = await read({ "a.jsonl": jsonLines([line]) });
    expect(problems).toEqual([expect.stringMatching(/^a.jsonl:1:\d+: relation 1 points at/)]);
    expect(claims).toHaveLength(2);
  });
});

describe("doccano", () => {
  const span = (id, start_offset, end_offset) => ({ id, label: "X", start_offset, end_offset });
  const label = [
    [5, 12, "X"],
    [17, 22, "X"],
  ];

  test.each([
    ["triples", { text, label, Comments: [] }, []],
    ["data for text", { data: text, label }, []],
    ["annotations", { text, annotations: [{ ...span(1, 5, 12), user: 1 }, span(2, 17, 22)] }, []],
    [
      "relations",
      {
        text,
        entities: [span(7, 5, 12), span(8, 17, 22)],
        relations: [{ id: 7, from_id: 7, to_id: 8, type: "treats" }],
      },
      [TREATS],
    ],
  ])("the export with %s loads, after an unmarked line", async (_, line, relations) => {
    const { claims, ids } = await readClean({
      "a.jsonl": jsonLines([{ data: "Well.", label: [] }, line]),
    });
    expect(claims).toMatchObject([ASPIRIN, FEVER, ...relations]);
    expect(ids).toHaveLength(2);
  });
});

describe("BioC", () => {
  const annotation = (id, words, offset, length, identifier) => ({
    id,
    text: words,
    infons: { type: "X", identifier },
    locations: [{ offset, length }],
  });
  const document = (offset, relations) => ({
    id: "n1",
    passages: [
      { offset: 0, text: "Café", annotations: [] },
      {
        offset,
        text,
        annotations: [
          annotation("1", "aspirin", offset + 5, 7, "D1"),
          annotation("2", "fever", offset + 17, 5, "D2"),
        ],
      },
    ],
    relations,
  });
  const nodes = [{ refid: "1" }, { refid: "2" }];
  const roles = { role1: { identifier: "D1" }, role2: { identifier: "D2" } };

  test.each([
    ["nodes", { documents: [document(5, [{ infons: { type: "treats" }, nodes }])] }],
    [
      "a list of collections",
      [{ documents: [document(6, [{ infons: { type: "treats" }, nodes }])] }],
    ],
    [
      "PubTator's concepts",
      { PubTator3: [document(5, [{ infons: { type: "treats", ...roles } }])] },
    ],
  ])("a file with %s loads", async (_, collection) => {
    expect((await readClean({ "a.json": collection })).claims).toMatchObject([
      { text: "aspirin", concept: "D1" },
      { text: "fever", concept: "D2" },
      TREATS,
    ]);
  });

  test("a relation of three nodes is counted", async () => {
    const documents = [document(5, [{ nodes: [...nodes, nodes[0]] }])];
    const { notices } = await readClean({ "a.json": { documents } });
    expect(notices[0]).toContain("1 relation without exactly two ends");
  });
});

test("MedCATtrainer's flags are verdicts, in every project", async () => {
  const marked = (id, value, start, flags) => ({
    id,
    cui: `C${id}`,
    value,
    start,
    end: start + value.length,
    validated: true,
    meta_anns: { Presence: { name: "Presence", value: "False" } },
    ...flags,
  });
  const project = (name, annotations, relations) => ({
    name: "p",
    documents: [{ id: 1, name, text, annotations, relations }],
  });
  const projects = [
    project(
      "n1",
      [marked(1, "aspirin", 5, { correct: true }), marked(2, "fever", 17, { deleted: true })],
      [{ relation: "treats", start_entity: 1, end_entity: 2, validated: true }],
    ),
    project("n2", [marked(3, "Took", 0, { correct: true, validated: false })], []),
  ];
  const found = await readClean({ "a.json": { projects } });
  expect(found.ids).toEqual(["n1", "n2"]);
  expect(found.claims).toMatchObject([{ concept: "C1" }, { assertion: "absent" }, TREATS, {}]);
  expect(verdictsOf(found)).toEqual(["pass", "fail", "pass", undefined]);
});
