import { expect, test } from "vitest";
import { jsonLines } from "../support/folder";
import { textIn } from "../support/lsp";
import { flagsOn, session } from "../support/session";

const text = "😀 Took aspirin.";
const region = {
  type: "labels",
  value: { start: 7, end: 14, text: "codeine", labels: ["Medication"] },
};
const task = { data: { text }, predictions: [{ result: [region] }] };

test.each([
  ["a.csv", `doc_id,narrative,mention,type\r\nn1,"${text}\r\n",codeine,Medication\r\n`],
  ["a.ann", "T1\tMedication 7 14\taspirin\nT2\tMedication 7 14\tcodeine\n"],
  ["a.pubtator", `1|t|${text}\n\n2|t|${text}\n2\t7\t14\tcodeine\tMedication\n`],
  ["a.json", JSON.stringify([{ ...task, predictions: [] }, task])],
  ["a.jsonl", '{"mention":"aspirin"}\n{"mention":"codeine"}\n'],
])("a flag in %s is on its words there, and on its page", async (name, content) => {
  const files = { [name]: content, "a.txt": text, "overread.json": { sources: [name] } };
  const { server } = await session(files);
  await server.open(name, content);
  await flagsOn(server, name, content).toEqual([["not-in-text", expect.any(String)]]);
  const { range } = server.diagnostics(name).find(({ code }) => code === "not-in-text");
  expect(textIn(content, range)).toMatch(/^"?codeine"?$/);
  const { page } = (await server.request("overread/documents", { uri: server.uri(name) })).at(-1);
  expect((await server.request("overread/page", { uri: page })).text).toContain("codeine");
});

test("a failed reply shows in its file, in the list of documents and on its page", async () => {
  const name = "a.extractions.jsonl";
  const replies = ["[]", "I cannot help with that."];
  const content = jsonLines(replies.map((response, id) => ({ id, text, response })));
  const { server } = await session({ [name]: content });
  await server.open(name, content);
  await expect
    .poll(() => server.diagnostics(name))
    .toMatchObject([{ severity: 1, range: { start: { line: 1 } } }]);
  const documents = await server.request("overread/documents", { uri: server.uri(name) });
  expect(documents.map(({ failure }) => failure)).toEqual([
    undefined,
    expect.stringContaining("refusal"),
  ]);
  const page = await server.request("overread/page", { uri: documents[1].page });
  expect(page.text).toContain("The extraction failed");
});

test("an export is refused while a source has unsaved edits", async () => {
  const name = "a.extractions.json";
  const { server, read } = await session({ [name]: { text, entities: [] } });
  await server.open(name, read(name));
  await server.edit(name, JSON.stringify({ text, entities: ["aspirin"] }));
  await expect(
    server.request("overread/export", { to: "csv", scope: "all", uri: server.uri("out.csv") }),
  ).rejects.toThrow(`Save ${name}`);
});
