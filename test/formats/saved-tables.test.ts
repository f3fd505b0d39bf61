import { expect, test } from "vitest";
import { formatCsv } from "../../server/src/formats/csv";
import { read, readClean } from "../support/read";

const text = "Gave heparin. NA was 140.";
const summary = ({ documents }) =>
  documents.map(({ id, text, candidates }) => [
    id,
    text,
    candidates.map(({ claim }) => claim.text),
  ]);

test.each([
  [
    "write.csv",
    `"","note_id","mention","type","start","end","verdict","note"\n"1","n1","heparin","Drug",5,12,NA,"${text}"\n"2","n1","NA","Lab",NA,NA,"pass",NA\n"3","n2",NA,NA,NA,NA,NA,"Well."\n`,
  ],
  [
    "write_csv",
    `note_id,mention,type,start,end,verdict,note\nn1,heparin,Drug,5,12,NA,${text}\nn1,NA,Lab,NA,NA,pass,NA\nn2,NA,NA,NA,NA,NA,Well.\n`,
  ],
  [
    "write.table",
    `"note_id"\t"mention"\t"type"\t"confidence"\t"note"\n"1"\t"n1"\t"heparin"\t"Drug"\tNA\t"${text}"\n"2"\t"n1"\t"NA"\t"Lab"\t0.5\tNA\n"3"\t"n2"\tNA\tNA\tNA\t"Well."\n`,
  ],
])("in R's %s, NA is a missing value, unless it is a mention", async (_, table) => {
  const found = await readClean({ "a.csv": table });
  expect(summary(found)).toEqual([
    ["n1", text, ["heparin", "NA"]],
    ["n2", "Well.", []],
  ]);
  expect(found.candidates[0].verdict).toBeUndefined();
});

test.each([
  ["outer bars", "| mention | type |\n|---|---|\n| heparin | Drug |\n"],
  ["no outer bars", "mention | type\n--- | ---\nheparin | Drug\n"],
  ["alignment", "| **Mention** | **Type** |\r\n|:-|-:|\r\n| heparin | Drug |\r\n"],
  [
    "prose around",
    "Here you are:\n\n| mention | type |\n| :-: | --- |\n| heparin | Drug |\n\nDone.\n",
  ],
  ["a fence", "```markdown\n| mention | type |\n|---|---|\n| heparin | Drug |\n```\n"],
  [
    "a draft in its thinking",
    "<think>\n| mention | type |\n|---|---|\n| warfarin | Drug |\n</think>\n| mention | type |\n|---|---|\n| heparin | Drug |\n",
  ],
])("a Markdown table with %s gives only its rows", async (_, table) => {
  for (const name of ["n1.md", "n1.csv"]) {
    const { claims } = await readClean({ [name]: table, "n1.txt": text });
    expect(claims).toMatchObject([{ text: "heparin", type: "Drug" }]);
  }
});

test("a second Markdown table with other columns is named", async () => {
  const table = "|mention|type|\n|-|-|\n|heparin|Drug|\n\n|head|type|tail|\n|-|-|-|\n|a|b|c|\n";
  const { claims, problems } = await read({ "n1.md": table, "n1.txt": text });
  expect([claims.length, problems]).toEqual([1, [expect.stringMatching(/^n1.md:5/)]]);
});

test("Label Studio's CSV export is read by the spans in its cells", async () => {
  const spans = JSON.stringify([{ start: 5, end: 12, text: "heparin", labels: ["Drug"] }]);
  const table = formatCsv([
    ["annotation_id", "annotator", "id", "label", "lead_time", "text"],
    [1, 1, 7, spans, 2.5, text],
    [2, 1, 8, "", 1.5, "Well."],
  ]);
  const found = await readClean({ "a.csv": table });
  expect(found.claims).toMatchObject([{ text: "heparin", type: "Drug" }]);
  expect(found.documents.map((it) => it.text)).toEqual([text, "Well."]);
});

test("a failed call among JSON rows fails only its document", async () => {
  const rows = [
    { note_id: "n1", note: "Well.", error: "Timeout" },
    { note_id: "n2", note: text, mention: "heparin", type: "Drug" },
  ];
  const found = await read({ "a.json": rows });
  expect(found.problems).toEqual([expect.stringMatching(/"n1".*Timeout/)]);
  expect(summary(found)[1]).toEqual(["n2", text, ["heparin"]]);
});
