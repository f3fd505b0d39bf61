import fs from "node:fs";
import { basename } from "node:path";
import zlib from "node:zlib";
import { expect, test } from "vitest";
import { listFiles } from "../../server/src/corpus/files";
import { folder } from "../support/folder";
import { readPaths } from "../support/read";

const text = "Gave heparin.";
const entities = [{ text: "heparin", type: "Drug" }];
const document = (id) => ({ id, text, entities });

async function readFolder(root, narratives) {
  const unlisted = [];
  const report = ({ file, message }) => unlisted.push(`${basename(file)}: ${message}`);
  const found = await readPaths(await listFiles([root], report), narratives);
  return { ...found, problems: [...unlisted, ...found.problems] };
}

test.each([
  ["b.json", '{"id": "b", "text": "Gave hep'],
  ["b.json", '{"id": "b" "text": "x"}'],
  ["b.json", ""],
  ["b.json", "Internal Server Error"],
  ["b.json", "<html><body>502 Bad Gateway</body></html>"],
  ["b.json", '{"error": "timeout"}'],
  ["b.json", "{}"],
  ["b.json", JSON.stringify({ id: "b", text, entites: entities })],
  ["b.json", JSON.stringify({ id: "b", text, drugs_found: ["heparin"] })],
  ["b.json", Buffer.alloc(64)],
  ["b.jsonl", '{"id": "b", "te'],
  ["b.jsonl", ""],
  ["b.jsonl.gz", zlib.gzipSync(JSON.stringify(document("b")))],
  ["b.csv", 'a,b\n1,"never closed'],
  ["b.xlsx", "PK\x03\x04"],
  ["b.xls", Buffer.from([0xd0, 0xcf, 0x11, 0xe0])],
  ["b.xlsx", ""],
  ["b.xlsx", "damaged"],
  ["b.zip", "PK\x03\x04"],
])("in a folder, %s with %j is named, and the rest is read", async (name, content) => {
  const { root } = folder({ "a.json": document("a"), [name]: content });
  const { documents, problems } = await readFolder(root);
  expect(documents.filter(({ gaps }) => !gaps).map(({ id }) => id)).toEqual(["a"]);
  expect(problems[0]).toMatch(`${name}:`);
});

test("other programs' files are passed over", async () => {
  const { root } = folder({
    "a.json": document("a"),
    "config.json": { model: "m", temperature: 0 },
    "tsconfig.json": '{ /* strict */ "compilerOptions": {}, }',
    "notes.csv": `id,text\na,${text}\n`,
    "costs.csv": "day,dollars\n1,2\n",
    "run.txt": "Started.\nError: retrying.\n",
    "empty.txt": "",
    "errors.jsonl": "",
    "gold.jsonl": "",
    "gold.jsonl.manifest.json": { version: 1 },
    "log.jsonl": '{"level": "error", "error": "retrying"}\n',
    "README.md": `Like this:\n\`\`\`json\n${JSON.stringify(document("x"))}\n\`\`\``,
    "prompt.txt": `Answer like this:\n\`\`\`json\n${JSON.stringify({ entities })}\n\`\`\``,
    "~$book.xlsx": "locked",
  });
  expect(await readFolder(root)).toMatchObject({ ids: ["a"], problems: [] });
});

test("a folder of replies is joined by name, and its failed ones are named", async () => {
  const replies = [
    `Sure: ${JSON.stringify(entities)}`,
    "[]",
    "",
    "I cannot help with that.",
    "Error: 500",
  ];
  const { path } = folder(
    Object.fromEntries(
      replies.flatMap((reply, index) => [
        [`out/n${index}.txt`, reply],
        [`notes/n${index}.txt`, `${text} ${index}`],
      ]),
    ),
  );
  const { documents, problems } = await readFolder(path("out"), [path("notes")]);
  expect(documents.map(({ gaps }) => gaps !== undefined)).toEqual([false, false, true, true, true]);
  expect(problems.map((it) => it.split(":")[0])).toEqual(["n2.txt", "n3.txt", "n4.txt"]);
});

test("a bare list of candidates is joined by its file's name", async () => {
  const { path } = folder({
    "out/a.json": entities,
    "out/b.json": [],
    "notes/a.txt": text,
    "notes/b.txt": "Well.",
  });
  const { documents, problems } = await readFolder(path("out"), [path("notes")]);
  expect([documents.map((it) => it.candidates.length), problems]).toEqual([[1, 0], []]);
});

test("links are followed once, and one that leads nowhere is named", async () => {
  const { path } = folder({
    "run/a.json": document("a"),
    "run/sub/b.json": document("b"),
    "far/c.json": document("c"),
    "d.json": document("d"),
  });
  const links = {
    "run/0-alias": "run/sub",
    "run/more": "far",
    "far/back": "run",
    "run/sub/self": "run/sub",
    "run/d.json": "d.json",
    "run/gone": "nowhere",
  };
  for (const [link, target] of Object.entries(links)) fs.symlinkSync(path(target), path(link));
  const { ids, problems } = await readFolder(path("run"));
  expect(ids.sort()).toEqual(["a", "b", "c", "d"]);
  expect(problems).toEqual(["gone: this link leads to no file or folder."]);
});

test("what a server said in place of a reply is named, if its narrative is beside it", async () => {
  const { root } = folder({
    "a.json": document("a"),
    "b.json": { detail: "Slow down" },
    "b.txt": text,
  });
  expect((await readFolder(root)).problems[0]).toMatch("b.json:");
});

test("a Markdown table that is cut in a row is an error", async () => {
  const table = "| mention | type |\n|--|--|\n| Gave | Verb |\n| heparin | Dr";
  const { problems } = await readFolder(folder({ "a.md": table, "a.txt": text }).root);
  expect(problems).toEqual([expect.stringMatching(/a\.md:4.*cut short/)]);
});
