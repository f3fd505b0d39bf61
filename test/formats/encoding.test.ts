import { expect, test } from "vitest";
import { jsonLines } from "../support/folder";
import { read, readClean } from "../support/read";

const text = "Fentanyl 25 µg à côté de l’œil – „Fuß“";
const table = `note_id,mention,type,note\r\nn1,Fentanyl 25 µg,Drug,${text}\r\n`;
const HIGH = { "’": "\x92", œ: "\x9c", "–": "\x96", "„": "\x84", "“": "\x93" };
const ansi = (words) =>
  Buffer.from(
    words.replace(/[’œ–„“]/g, (it) => HIGH[it]),
    "latin1",
  );
const wide = (words) => Buffer.from(`\uFEFF${words}`, "utf16le");
const mixed = (valid, stray) => Buffer.concat([Buffer.from(valid), ansi(stray)]);
const entities = [{ text: "Fentanyl", type: "Drug" }];

test.each([
  ["UTF-8", (words) => Buffer.from(words)],
  ["UTF-8 with a mark", (words) => Buffer.from(`\uFEFF${words}`)],
  ["Windows-1252", ansi],
  ["UTF-16", wide],
  ["big-endian UTF-16", (words) => wide(words).swap16()],
])("a table and a narrative in %s are read", async (_, save) => {
  for (const files of [{ "a.csv": save(table) }, { "a.json": { entities }, "a.txt": save(text) }])
    expect((await readClean(files)).documents[0].text).toBe(text);
});

test.each([
  ["a.csv:3", { "a.csv": mixed(table, "n2,rash,Sign,The patient’s rash\r\n") }],
  ["a.txt:1", { "a.json": { entities }, "a.txt": mixed("25 µg. ", "It’s") }],
  ["a.ann:2", { "a.ann": mixed("T1\tDose 0 5\t25 µg\n", "#1\tNote T1\tIt’s\n"), "a.txt": "25 µg" }],
])("two encodings at once are refused at %s", async (place, files) => {
  const { documents, problems } = await read(files);
  expect(documents).toEqual([]);
  expect(problems[0]).toMatch(new RegExp(`^${place}: .*not UTF-8`));
});

test("in JSON Lines, a stray byte touches only its own record", async () => {
  const line = (id, words) => jsonLines([{ id, text: words, entities }]);
  const { documents } = await readClean({ "a.jsonl": mixed(line("a", text), line("b", "It’s")) });
  expect(documents.map((it) => it.text)).toEqual([text, "It’s"]);
});
