import { expect, test } from "vitest";
import { applied, CORPUS, FILE, NOTES, ontologySession } from "../ontology/editor";
import { SCHEMA } from "../ontology/support";
import { eventually, textIn } from "../support/lsp";
import { actionsAt, hoverAt } from "../support/session";

async function opened(files) {
  const made = await ontologySession(files);
  await made.server.open(FILE, SCHEMA);
  return made;
}

test("flaws are shown as they are typed, with fixes for an undeclared name", async () => {
  const { server } = await opened();
  await eventually(() => server.diagnostics(FILE)).toEqual([]);
  const text = `${SCHEMA}Test -> Drugg: REVEALS\nrelation HELPS = ALLEVIATES\ntype\n`;
  await server.edit(FILE, text);
  await eventually(() =>
    server.diagnostics(FILE).map((it) => [it.code, it.severity, textIn(text, it.range)]),
  ).toEqual([
    ["undeclared", 2, "Drugg"],
    ["two-meanings", 1, "ALLEVIATES"],
    ["syntax", 1, "type"],
  ]);
  const fixes = await actionsAt(server, FILE, text, "Drugg");
  expect(
    fixes.map(({ title, edit }) => [title, applied(text, edit.changes[server.uri(FILE)])]),
  ).toEqual([
    ["Change to “Drug”", text.replace("Drugg", "Drug")],
    ["Declare the type “Drugg”", text.replace("type Test\n", "type Test\ntype Drugg\n")],
  ]);
});

test("completion offers what fits the place", async () => {
  const { server } = await opened();
  const complete = async (line) => {
    await server.edit(FILE, SCHEMA + line);
    const lines = (SCHEMA + line).split("\n");
    const items = await server.at("completion", FILE, {
      position: { line: lines.length - 1, character: lines.at(-1).length },
    });
    return items.map(({ textEdit }) => applied(SCHEMA + line, [textEdit]).slice(SCHEMA.length));
  };
  expect(await complete("re")).toEqual(expect.arrayContaining(["relation", "Treatment"]));
  expect(await complete('Test -> "Sign o')).toContain('Test -> "Sign or symptom"');
  expect(await complete("Test -> Drug: CAUSES,\n  ")).toContain("Test -> Drug: CAUSES,\n  TREATS");
  expect((await complete("Test -> Drug: ")).join()).not.toMatch(/Symptom|closed/);
  expect(await complete("relation HELPS = ")).toEqual(["relation HELPS = EASES"]);
  expect(await complete("relation HELPS ")).toEqual(["relation HELPS reverses"]);
  expect(await complete("# Test -> ")).toEqual([]);
});

test("a hover gives a name's meaning, guideline and use, and definition goes to its declaration", async () => {
  const { server, ask } = await opened();
  expect(await hoverAt(server, FILE, SCHEMA, "ALLEVIATES")).toBe(
    "label **ALLEVIATES**, an alias of TREATS\n\nThe head made the tail better.\n\nSpelled so in 1 candidate.",
  );
  expect(await hoverAt(server, FILE, SCHEMA, "Medication")).toContain(
    "an alias of Drug, a subtype of Treatment",
  );
  expect((await ask("hover", "Symptom:")).contents.value).toContain(
    "\\<b\\>not\\<\\/b\\> a \\[sign\\]",
  );
  expect(await ask("definition", "Symptom:")).toMatchObject([
    { range: { start: { line: 4, character: 5 } } },
  ]);
});

test("references reach into extraction files, or their pages where records share a line", async () => {
  const files = {
    "b.extractions.json": JSON.stringify(NOTES, null, 2),
    "c.extractions.json": JSON.stringify(NOTES),
  };
  const { server, ask, read } = await opened(files);
  const found = await ask("references", "CAUSES", { context: { includeDeclaration: false } });
  const wordsIn = (name) =>
    found
      .filter(({ uri }) => uri === server.uri(name))
      .map(({ range }) => textIn(read(name), range));
  expect(wordsIn(FILE)).toEqual(["CAUSES"]);
  expect(wordsIn(CORPUS)).toEqual(['"CAUSES"', '"CAUSES"']);
  expect(wordsIn("b.extractions.json")).toEqual(['"CAUSES"', '"CAUSES"']);
  expect(found.filter(({ uri }) => uri.startsWith("overread:"))).toHaveLength(2);
});

test("rename changes every use, keeps a name that extractions use, and refuses a name that is taken", async () => {
  const { server, ask } = await opened();
  const renamed = async (words, newName) =>
    applied(SCHEMA, (await ask("rename", words, { newName })).changes[server.uri(FILE)]);
  expect(await ask("prepareRename", '"Sign')).toMatchObject({ placeholder: "Sign or symptom" });
  expect(await renamed("REVEALS", "shows up")).toBe(SCHEMA.replaceAll("REVEALS", '"shows up"'));
  expect(await renamed("Test", "Exam")).toBe(
    SCHEMA.replace("Test", "Exam = Test").replace("Test ->", "Exam ->"),
  );
  await expect(renamed("Test", "therapy")).rejects.toThrow("already has the type “therapy”");
});

test("the outline lists the statements, and formatting tidies only ontologies", async () => {
  const { server, read } = await opened();
  const symbols = await server.at("documentSymbol", FILE);
  expect(symbols[2]).toMatchObject({
    name: "Symptom",
    children: [{ name: "Symptoms" }, { name: '"Sign or symptom"' }],
  });
  expect(symbols.at(-2)).toMatchObject({ name: "Test -> Symptom", detail: "REVEALS, GOES_WITH" });
  const [untidy, options] = [SCHEMA.replaceAll(" -> ", "->"), { tabSize: 2, insertSpaces: true }];
  await server.edit(FILE, untidy);
  expect(applied(untidy, await server.at("formatting", FILE, { options }))).toBe(SCHEMA);
  await server.open(CORPUS, read(CORPUS));
  expect(await server.at("formatting", CORPUS, { options })).toBeNull();
});

test("an ontology that keeps the project from opening can still be mended", async () => {
  const { server, ask, write, violationsOn } = await ontologySession({ [FILE]: `${SCHEMA}type` });
  await server.open(FILE, `${SCHEMA}type`);
  await eventually(() => server.messages.join()).toContain("my.ontology:18:1: Expected a type");
  expect(await hoverAt(server, FILE, SCHEMA, "ALLEVIATES")).toContain("an alias of TREATS");
  expect(await ask("definition", "Symptom:")).toHaveLength(1);
  await server.edit(FILE, SCHEMA);
  write(FILE, SCHEMA);
  await eventually(() => server.request("overread/sources").catch(() => [])).toHaveLength(1);
  await violationsOn((await server.openPage(CORPUS, "a")).page).toBe(2);
});
