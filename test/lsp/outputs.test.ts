import { expect, test } from "vitest";
import { startServer } from "../support/lsp";
import { notes, project } from "../support/notes";

test("a yes to replacing a file is no yes to an incomplete export", async () => {
  const made = project({ "a.extractions.jsonl": `${notes("a")}{"id": "b", "te\n`, out: "Mine." });
  const server = await startServer(made.root);
  const params = { to: "jsonl", scope: "all", uri: server.uri("out") };
  const send = (consent) => server.request("overread/export", { ...params, consent });
  await expect(send()).rejects.toMatchObject({ data: { consent: "replace" } });
  await expect(send("replace")).rejects.toMatchObject({ data: { consent: "replace-with-worse" } });
  expect(made.read("out")).toBe("Mine.");
  await send("replace-with-worse");
  expect(made.read("out")).toContain("clinic a");
});

test("what a view saves never replaces a file under review, or the store", async () => {
  const made = project({ "a.extractions.jsonl": notes("a"), "old.svg": "Old." });
  const server = await startServer(made.root);
  const save = (name) =>
    server.request("overread/save", { uri: server.uri(name), content: "New.", consent: "replace" });
  await expect(save("a.extractions.jsonl")).rejects.toThrow("this is an input");
  await expect(save(".overread/learned.jsonl")).rejects.toThrow("inside the store");
  await save("old.svg");
  expect(made.read("old.svg")).toBe("New.");
});

test.each(["model", "agreement"])("the saved page on %s names no file", async (about) => {
  const made = project({
    "P-8812.extractions.jsonl": notes("a"),
    "P-8812-b.extractions.jsonl": notes("a"),
  });
  const server = await startServer(made.root);
  const { sheet, page } = await server.request("overread/report", { about, uris: [] });
  expect(JSON.stringify(sheet)).toContain("P-8812");
  expect(page).not.toContain("8812");
});
