import { expect, test } from "vitest";
import { jsonLines } from "../support/folder";
import { read, readClean } from "../support/read";

const entities = [{ text: "heparin", type: "Drug" }];
const NOTES = "id,text\nn1,Gave heparin.\nn2,Stopped heparin.\n";
const run = (...ids) => jsonLines(ids.map((id) => ({ id, entities })));
const texts = ({ documents }) => documents.map(({ text }) => text);

test.each([
  ["run.jsonl", run("n1", "n2"), ["Gave heparin.", "Stopped heparin."]],
  ["run.jsonl", run("n2"), ["Stopped heparin."]],
  ["run.csv", "id,mention,type\nn2,heparin,Drug\n", ["Stopped heparin."]],
])("named narratives beat the text file beside %s", async (name, content, expected) => {
  const files = { [name]: content, "run.txt": "Run finished.", "notes.csv": NOTES };
  expect(texts(await readClean(files, ["notes.csv"]))).toEqual(expected);
});

test("a text file is never the narrative of records with different ids", async () => {
  const files = { "run.jsonl": run("n1", "n9"), "run.txt": "Run finished.", "notes.csv": NOTES };
  const joined = await read(files, ["notes.csv"]);
  expect(texts(joined)).toEqual(["Gave heparin."]);
  expect(joined.problems).toEqual([expect.stringContaining('has the id "n9"')]);
  const alone = await read(files);
  expect([alone.documents.length, alone.problems.length]).toEqual([0, 2]);
});

test("a file's only document takes the text beside it, if the named narratives lack it", async () => {
  const files = { "n9.jsonl": run("n9"), "n9.txt": "No heparin.", "notes.csv": NOTES };
  expect(texts(await readClean(files, ["notes.csv"]))).toEqual(["No heparin."]);
});

test("a log is not the narrative of a lone record that the named narratives lack", async () => {
  const files = { "run.jsonl": run("n9"), "run.txt": "Run finished.", "notes.csv": NOTES };
  const { documents, problems } = await read(files, ["notes.csv"]);
  expect([documents, problems]).toEqual([[], [expect.stringContaining('has the id "n9"')]]);
});

test("an id with two narratives takes neither", async () => {
  const files = { "run.jsonl": run("n1", "n2"), "notes.csv": `${NOTES}n1,Another patient.\n` };
  const found = await read(files, ["notes.csv"]);
  expect(texts(found)).toEqual(["Stopped heparin."]);
  expect(found.problems[0]).toMatch(/^notes.csv:4.*another narrative/);
});

test("R's NA is no narrative", async () => {
  const notes = '"","id","text"\n"1","n1",NA\n"2","n1","Gave heparin."\n"3","n2",NA\n';
  const found = await read({ "run.jsonl": run("n1", "n2"), "notes.csv": notes }, ["notes.csv"]);
  expect(texts(found)).not.toContain("NA");
  expect(texts(found)[0]).toBe("Gave heparin.");
});
