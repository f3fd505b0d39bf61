import { describe, expect, test } from "vitest";
import { read, readClean } from "../support/read";

describe("brat", () => {
  const text = "Left and right knee pain.\nNo fever. Took aspirin (ASA).";
  const LINES = [
    "T1\tProblem 0 4;15 24\tLeft knee pain",
    "T2\tProblem 29 34\tfever",
    "T3\tIntake 36 40\tTook",
    "T4\tDrug 41 48\taspirin",
    "E1\tIntake:T3 Theme2:T4",
    "R1\tFor Arg1:E1 Arg2:T1",
    "A1\tNegated T2",
    "N1\tReference T4 Drugs:X1\tAspirin",
    "*\tEquiv T3 T4",
    "#1\tAnnotatorNotes T1\tcheck the side",
  ];

  test.each(["\n", "\r\n"])("every kind of line loads, ended by %j", async (end) => {
    const { claims, ids, notices } = await readClean({ "n1.ann": LINES.join(end), "n1.txt": text });
    expect(ids).toEqual(["n1"]);
    expect(claims).toMatchObject([
      { text: "Left knee pain", offsets: [{ end: 4 }, { start: 15 }] },
      { text: "fever", assertion: "Negated" },
      { text: "Took" },
      { text: "aspirin", concept: "Drugs:X1" },
      { type: "Theme", head: { text: "Took" }, tail: { text: "aspirin" } },
      { type: "For", head: { text: "Took" }, tail: { entity: "T1" } },
    ]);
    expect(notices).toEqual([
      "n1.ann: not candidates, so not checked: 1 event, 1 attribute, 1 note, 1 equivalence group.",
    ]);
  });

  test.each([
    ["T9 fever", "is not a brat line"],
    ["R1\tFor Arg1:T2", "a relation needs a label and two ends"],
    ["R1\tFor Arg1:T2 Arg2:T7", "no entity has that id"],
    ["A1\tNegated T7", "there is no annotation “T7”"],
  ])("the line %j is named, and the others load", async (line, cause) => {
    const { problems, claims } = await read({ "n1.ann": `${LINES[1]}\n${line}`, "n1.txt": text });
    expect(problems).toEqual([expect.stringMatching(new RegExp(`^n1.ann:2: .*${cause}`))]);
    expect(claims).toHaveLength(1);
  });

  test("annotations without their text say which file is missing", async () => {
    expect((await read({ "n1.ann": LINES[1] })).problems[0]).toContain("n1.txt");
  });
});

describe("PubTator", () => {
  const document = (id) =>
    [
      `${id}|t|Aspirin use`,
      `${id}|a|Fever settled.`,
      `${id}\t0\t7\tAspirin\tChemical\tX1`,
      `${id}\t12\t17\tFever\tDisease\tX2|X3\ta|b`,
      `${id}\t18\t25\tsettled\tOutcome\t-1`,
      `${id}\tTreats\tX1\tX3\tNovel`,
    ].join("\n");

  test.each([
    ["blank lines", `\n${document(1)}\n\n\n${document(2)}\n`],
    ["no blank line", `${document(1)}\n${document(2)}`],
    ["CRLF", `${document(1)}\n\n${document(2)}\n`.replaceAll("\n", "\r\n")],
  ])("documents load with %s between them, under any name", async (_, content) => {
    const { ids, claims } = await readClean({ "corpus.dat": content });
    expect(ids).toEqual(["1", "2"]);
    expect(claims.slice(4)).toMatchObject([
      { text: "Aspirin", concept: "X1" },
      { text: "Fever", offsets: [{ start: 12, end: 17 }] },
      { concept: undefined },
      { type: "Treats", head: { text: "Aspirin" }, tail: { text: "Fever" } },
    ]);
  });

  test("another document's line is named", async () => {
    const { problems } = await read({ "a.txt": `${document(1)}\n2\t0\t3\tAsp\tChemical` });
    expect(problems).toEqual([expect.stringMatching(/^a.txt:7: .*not a line of the document/)]);
  });
});
