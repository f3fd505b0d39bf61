import { describe, expect, test } from "vitest";
import { jsonLines } from "../support/folder";
import { read, readClean } from "../support/read";

const text = "Café: took aspirin for fever.";
const utf16 = (content) => Buffer.from(`\uFEFF${content}`, "utf16le");

/** A table in each form that people, Windows and spreadsheets save it. */
const savedForms = (csv) => {
  const [header, ...rows] = csv.split("\n");
  return [
    ["nothing unusual", csv],
    ["a byte order mark and CRLF", `\uFEFF${csv.replaceAll("\n", "\r\n")}`],
    ["UTF-16 and tabs", utf16(csv.replaceAll(",", "\t"))],
    ["Windows-1252", Buffer.from(csv, "latin1")],
    ["semicolons", csv.replaceAll(",", ";")],
    ["a space after each comma", csv.replaceAll(text, `"${text}"`).replaceAll(",", ", ")],
    ["a title", `Ward B, March\n\n${csv}`],
    ["blank lines", csv.replaceAll("\n", "\n\n,,\n")],
    ["retyped names", [header.toUpperCase().replaceAll("_", " "), ...rows].join("\n")],
    ["a code fence", `\`\`\`csv\n${csv}\n\`\`\`\n`],
  ];
};

describe("one candidate a row", () => {
  const CSV = [
    "note_id,mention,label,start,end,verdict,cui,narrative",
    `n1,aspirin,Drug,11,18,PASS,C1,${text}`,
    "n2,Well,State,,,,,Well.",
    "n1,fever,Problem,23,28,FALSE,,",
  ].join("\n");

  test.each(savedForms(CSV))("a table with %s loads", async (_, content) => {
    expect((await readClean({ "a.csv": content })).documents).toMatchObject([
      {
        id: "n1",
        text,
        candidates: [
          { verdict: "pass", claim: { text: "aspirin", concept: "C1", offsets: [{ start: 11 }] } },
          { verdict: "fail", claim: { text: "fever", type: "Problem" } },
        ],
      },
      { id: "n2", candidates: [{ claim: { text: "Well" } }] },
    ]);
  });

  test("triples load from TSV and from JSON rows", async () => {
    const row = { doc_id: "n1", subject: "aspirin", predicate: "treats", object: "fever", text };
    const tsv = [Object.keys(row), Object.values(row)].map((it) => it.join("\t")).join("\n");
    for (const files of [{ "a.tsv": tsv }, { "a.jsonl": jsonLines([row]) }]) {
      expect((await readClean(files)).claims).toMatchObject([
        { type: "treats", head: { text: "aspirin" }, tail: { text: "fever" } },
      ]);
    }
  });

  test("a narrative that differs between a document's rows is pointed out", async () => {
    const { notices } = await readClean({ "a.csv": CSV + text.replace(" ", "\u00a0") });
    expect(notices).toEqual([expect.stringMatching(/^a.csv:4: "n1" has another narrative/)]);
  });

  test.each([
    ["ward,beds\nB,12", /^a.csv:1: no column holds .* Found "ward", "beds"/],
    [`${CSV}\nTotal,3,,,,,,`, /^a.csv:5: there is no narrative for "Total"/],
    [`${CSV}\nn1,a,b,c,d,e,f,g,h`, /^a.csv:5: there are 9 cells under 8 columns/],
    ["PK\x03\x04", /^a.csv: this is a workbook/],
    ["<?xml version='1.0'?>", /^a.csv: this is XML/],
  ])("%j is refused with its cause", async (content, message) => {
    expect((await read({ "a.csv": content })).problems).toEqual([expect.stringMatching(message)]);
  });
});

describe("narratives that come separately", () => {
  const bare = { "a.jsonl": jsonLines([{ id: "7-1", entities: ["fever"] }]) };
  const row = { patient_id: "0", patient_uid: "7-1", PMID: "99", patient: text };
  const CSV = [Object.keys(row), Object.values(row)].join("\n");
  const textFrom = async (name, content, shelf = name) =>
    (await readClean({ ...bare, [name]: content }, [shelf])).documents[0].text;

  test.each(savedForms(CSV))("a PMC-Patients table with %s is joined", async (_, content) => {
    expect(await textFrom("patients.csv", content)).toBe(text);
  });

  test("so is its JSON", async () => expect(await textFrom("patients.json", [row])).toBe(text));

  test.each([
    ["a byte order mark", "7-1.txt", `\uFEFF${text}`],
    ["UTF-16", "7-1.txt", utf16(text)],
    ["Windows-1252", "7-1.txt", Buffer.from(text, "latin1")],
    ["capitals in its name", "7-1.TXT", text],
  ])("a folder's text file with %s is joined", async (_, name, content) => {
    expect(await textFrom(`notes/${name}`, content, "notes")).toBe(text);
  });

  test("an id that no narrative has is named, with where it was sought", async () => {
    const { problems } = await read({ ...bare, "p.csv": "id,text\n8,Well." }, ["p.csv"]);
    expect(problems).toEqual([expect.stringContaining('no narrative in p.csv has the id "7-1"')]);
  });

  test("an empty narrative is pointed out", async () => {
    const { notices } = await readClean({ ...bare, "a.txt": "" });
    expect(notices).toEqual([expect.stringContaining("the narrative in a.txt is empty")]);
  });

  test("a null narrative is not listed as found", async () => {
    const { problems } = await read({ "a.json": { text: null, entities: [] } });
    expect(problems[0]).toContain('has no "text" (found "entities")');
  });
});
