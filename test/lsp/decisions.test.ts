import fs from "node:fs";
import { expect, test } from "vitest";
import { folder } from "../support/folder";
import { eventually, startServer } from "../support/lsp";
import { notes } from "../support/notes";
import { act, actionsAt, flagsOn, hoverAt, session } from "../support/session";
import { holdLock } from "../support/store";

const FILE = "a.extractions.jsonl";
const INVENTED = ["not-in-text", "pneumonia (Diagnosis)"];
const LEARNED = ["known-bad-pattern", "patient"];
const undo = (server) => server.execute({ command: "overread.server.undo", arguments: [] });
const progress = (server) =>
  eventually(async () => (await server.request("overread/sources"))[0].progress);

test("a flag can be accepted or overridden, and the decision undone", async () => {
  const { server } = await session({ [FILE]: notes("a") });
  const { page, text } = await server.openPage(FILE);
  const titles = async () =>
    (await actionsAt(server, page, text, "pneumonia")).map((it) => it.title);
  expect(await titles()).toEqual([
    "Accept flag: reject this extraction",
    "Override flag: keep this extraction",
  ]);
  await progress(server).toMatchObject({ candidates: 3, open: 1, decided: 0 });

  await act(server, page, text, "pneumonia", "Override");
  await flagsOn(server, page, text).toEqual([]);
  await progress(server).toMatchObject({ candidates: 3, open: 0, decided: 1 });
  expect(await hoverAt(server, page, text, "pneumonia")).toContain("tester kept this");

  await act(server, page, text, "pneumonia", "Undo");
  await flagsOn(server, page, text).toEqual([INVENTED]);
});

test("a decision that was acknowledged survives a kill", async () => {
  const { server, root } = await session({ [FILE]: notes("a") });
  const { page, text } = await server.openPage(FILE);
  await act(server, page, text, "pneumonia", "Accept");
  await server.kill();
  const marks = await (await startServer(root)).request("overread/marks", { uri: page });
  expect(marks.map(({ decision }) => decision?.choice)).toEqual([undefined, "reject", undefined]);
});

test("a decision is saved while another process holds the database", async () => {
  const { root, path, read } = folder({ [FILE]: notes("a", "fail") });
  await holdLock(root);
  const server = await startServer(root);
  const { page, text } = await server.openPage(FILE);
  await act(server, page, text, "pneumonia", "Accept");
  expect(read(".overread/reviews/tester.jsonl")).toContain('"decision":"reject"');
  expect(fs.existsSync(path(".overread/memory.sqlite"))).toBe(false);
});

test("rejections flag another open document, which links back to them, until one is undone", async () => {
  const { server } = await session({ [FILE]: notes("abc") });
  const other = await server.openPage(FILE, "c");
  await flagsOn(server, other.page, other.text).toEqual([INVENTED]);
  for (const title of "ab") {
    const { page, text } = await server.openPage(FILE, title);
    await act(server, page, text, "patient", "Reject");
  }
  await flagsOn(server, other.page, other.text).toContainEqual(LEARNED);
  const { relatedInformation, codeDescription } = server
    .diagnostics(other.page)
    .find((it) => it.code === LEARNED[0]);
  expect(relatedInformation.map(({ message }) => message)).toEqual([
    "tester rejected patient (Diagnosis) in b",
    "tester rejected patient (Diagnosis) in a",
  ]);
  expect(codeDescription.href).toMatch(/docs\/signals.md#known-bad-pattern$/);
  await undo(server);
  await flagsOn(server, other.page, other.text).toEqual([INVENTED]);
});

test("a window follows the decisions of another", async () => {
  const { server, root } = await session({ [FILE]: notes("a") });
  const other = await startServer(root, { options: { reviewer: "lee" } });
  const { page, text } = await server.openPage(FILE);
  await flagsOn(server, page, text).toEqual([INVENTED]);
  await act(other, page, text, "pneumonia", "Accept");
  await flagsOn(server, page, text).toEqual([]);
});

test("unsaved text teaches nothing: neither its verdicts, nor a decision on it", async () => {
  const { server, memory, write } = await session({ [FILE]: notes("a") });
  const edited = notes("abcd", "fail");
  await server.open(FILE, notes("a"));
  await server.edit(FILE, edited);
  await flagsOn(server, FILE, edited).toHaveLength(4);
  const { page, text } = await server.openPage(FILE, "d");
  await expect(act(server, page, text, "pneumonia", "Accept")).rejects.toThrow("Save the file");
  expect(await memory()).toMatchObject({ documents: 0, decisions: 0 });
  write(FILE, edited);
  await flagsOn(server, page, text).toContainEqual(LEARNED);
  expect(await memory()).toMatchObject({ documents: 4 });
});

test("a learned document with unsaved edits still does not see its own verdicts", async () => {
  const saved = notes("ab", "fail");
  const { server } = await session({ [FILE]: saved });
  await eventually(
    async () => (await server.request("overread/patterns", { search: "patient" })).matches,
  ).toBeGreaterThan(0);
  const edited = saved.replace("pneumonia", "sepsis");
  await server.open(FILE, edited);
  await flagsOn(server, FILE, edited).toContainEqual(["not-in-text", '"sepsis"']);
  expect(server.diagnostics(FILE).map(({ code }) => code)).not.toContain("known-bad-pattern");
});

test("an action made for an older narrative is refused, and an older decision shown as stale", async () => {
  const { server, write } = await session({ [FILE]: notes("a") });
  const { page, text } = await server.openPage(FILE);
  const [{ command }] = await actionsAt(server, page, text, "pneumonia");
  await server.execute(command);
  write(FILE, notes("a").replace("a cough", "a dry cough"));
  await expect(server.execute(command)).rejects.toThrow("has changed since it was shown");
  await eventually(() => server.diagnostics(page).map(({ code }) => code)).toEqual([
    "not-in-text",
    "stale-decision",
  ]);
});

test("bad settings and bad requests get a message, and the server goes on", async () => {
  const { server, write } = await session({ [FILE]: notes("a"), "overread.json": '{"policy": 1}' });
  expect(await server.request("overread/sources")).toHaveLength(1);
  await eventually(() => server.messages).toEqual([expect.stringContaining("overread.json:1:12")]);
  write("overread.json", {});
  await eventually(() => server.diagnostics("overread.json")).toEqual([]);
  await expect(server.request("overread/page", { url: 1 })).rejects.toThrow("Invalid parameters");
  await expect(undo(server)).rejects.toThrow("tester has no decision to undo.");
  expect(server.log()).toBe("");
});

test("a learned file that is deleted is named, and can be forgotten", async () => {
  const { server, path } = await session({ [FILE]: notes("a", "fail") });
  const matches = () =>
    eventually(async () => (await server.request("overread/patterns", { search: "" })).matches);
  await matches().toBeGreaterThan(0);
  server.answer = ([forget]) => forget;
  fs.rmSync(path(FILE));
  await matches().toBe(0);
  expect(server.messages).toEqual([expect.stringContaining(`${FILE}: this learned file is gone`)]);
});
