import { expect, test } from "vitest";
import { CancellationTokenSource, LSPErrorCodes } from "vscode-languageserver";
import { auditProgress } from "../../server/src/protocol/audit";
import { notes } from "../audit/notes";
import { overread } from "../support/cli";
import { folder } from "../support/folder";
import { startServer } from "../support/lsp";

const FILE = "ward.extractions.jsonl";
const ALL = { uris: [], budget: 0.25 };
const DEMOTION = { code: "uncovered-question", category: "outcome_disposition" };

test("the editor's audit of the files under review is the command line's", async () => {
  const { root } = folder({ [FILE]: notes(), "other.jsonl": notes("history") });
  const server = await startServer(root);
  const { files, report } = await server.request("overread/audit", ALL);
  const { stdout } = await overread(root, "audit", FILE, "--format", "json");
  expect(files).toEqual([FILE]);
  expect(report).toEqual(JSON.parse(stdout));
});

test("a file that is not under review can be audited, and its broken records are listed", async () => {
  const { root } = folder({ "other.jsonl": "{oops\n".repeat(7) + notes() });
  const server = await startServer(root);
  const audit = await server.request("overread/audit", {
    ...ALL,
    uris: [server.uri("other.jsonl")],
  });
  expect(audit).toMatchObject({ problemCount: 7, report: { totals: { documents: 80 } } });
  expect(audit.problems).toHaveLength(5);
  expect(audit.problems[0]).toMatch(/^other\.jsonl:1:/);
});

test("what cannot be audited gets a plain message", async () => {
  const server = await startServer(folder().root);
  const audit = (params) => server.request("overread/audit", { ...ALL, ...params });
  await expect(audit({})).rejects.toThrow(/^No file is under review/);
  await expect(audit({ uris: [server.uri("gone.json")] })).rejects.toThrow(
    /^gone.json: no such file/,
  );
  await expect(audit({ uris: ["untitled:1"] })).rejects.toThrow(/^untitled:1 is not a file/);
  await expect(audit({ budget: 2 })).rejects.toThrow(/^Invalid parameters/);
});

test("an audit reports its progress, and stops when it is cancelled", async () => {
  const server = await startServer(folder({ "big.jsonl": notes("history", 5000) }).root);
  const source = new CancellationTokenSource();
  const heard = [];
  server.connection.onProgress(auditProgress, "mine", (progress) => {
    heard.push(progress.activity);
    source.cancel();
  });
  const params = { ...ALL, uris: [server.uri("big.jsonl")], progressToken: "mine" };
  await expect(server.request("overread/audit", params, source.token)).rejects.toMatchObject({
    code: LSPErrorCodes.RequestCancelled,
  });
  expect(new Set(heard)).toEqual(new Set(["Replaying"]));
});

test("a suggestion is applied only on request, and keeps the rest of the settings", async () => {
  const settings = '{\n  // Ours.\n  "signals": { "uncovered-question": "block" }\n}\n';
  const project = folder({ [FILE]: notes(), "overread.json": settings });
  const server = await startServer(project.root);
  const suggested = async () => (await server.request("overread/audit", ALL)).report.suggestions;
  expect(await suggested()).toContainEqual(expect.objectContaining(DEMOTION));
  expect(project.read("overread.json")).toBe(settings);

  const { uri } = await server.request("overread/demote", DEMOTION);
  expect(uri).toBe(server.uri("overread.json"));
  expect(project.read("overread.json").replace(/\s/g, "")).toBe(
    '{//Ours."signals":{"uncovered-question":{"tier":"block","for":{"outcome_disposition":"allow"}}}}',
  );
  expect(await suggested()).not.toContainEqual(expect.objectContaining(DEMOTION));
});

test("an unknown signal is never written to the settings", async () => {
  const project = folder({ "overread.json": "{}" });
  const server = await startServer(project.root);
  await expect(server.request("overread/demote", { code: "made-up" })).rejects.toThrow("no signal");
  expect(project.read("overread.json")).toBe("{}");
});
