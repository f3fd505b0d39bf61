import { expect, test } from "vitest";
import { note, notes, project } from "../support/notes";

async function sarif(made, ...args) {
  const { stdout, status } = await made.run("check", "--format", "sarif", ...args);
  const log = JSON.parse(stdout);
  return { log, status, ...log.runs[0] };
}

test("a finding is a result at its candidate, under a rule that is described", async () => {
  const made = project({ "ward #1/a.json": note("a") });
  const { log, status, results, tool } = await sarif(made, "ward #1");
  expect([log.version, status]).toEqual(["2.1.0", 1]);
  expect(results).toMatchObject([
    { ruleId: "not-in-text", level: "warning", suppressions: [], properties: { candidate: "e2" } },
  ]);
  const { artifactLocation, region } = results[0].locations[0].physicalLocation;
  expect(artifactLocation.uri).toBe("ward%20%231/a.json");
  const lines = made
    .read("ward #1/a.json")
    .split("\n")
    .slice(region.startLine - 1);
  expect(lines.join("").slice(region.startColumn - 1)).toMatch(/^\{\s*"text": "pneumonia"/);
  expect(tool.driver.rules.map(({ id }) => id)).toContain("not-in-text");
});

test("a decision suppresses a result, whose fingerprint outlasts reordering", async () => {
  const made = project({ "a.jsonl": notes("abc") });
  await made.run("decide", "a.jsonl", "a", "e2", "reject");
  await made.run("decide", "a.jsonl", "b", "e2", "unsure");
  const { results } = await sarif(made, "a.jsonl");
  expect(results.map(({ suppressions }) => suppressions[0]?.status)).toEqual([
    "accepted",
    "underReview",
    undefined,
  ]);
  const prints = (found) => found.map((it) => it.partialFingerprints["candidate/v1"]);
  made.write("a.jsonl", notes("cba"));
  expect(prints((await sarif(made, "a.jsonl")).results)).toEqual(prints(results).reverse());
  expect(new Set(prints(results)).size).toBe(3);
});

test("a row's words are neither a placeholder nor a link", async () => {
  const csv = "doc_id,mention,narrative\nn1,Well,Well.\nn1,{0} [a](b),\n";
  const { results } = await sarif(project({ "a.csv": csv }), "a.csv");
  expect(results[0].message.text).toContain("{{0}} [a] (b)");
  expect(results[0].locations[0].physicalLocation.region).toEqual({ startLine: 3 });
});

test("unreadable input leaves a whole log that says so", async () => {
  const { status, results, invocations } = await sarif(project({ "a.jsonl": "{" }), "a.jsonl");
  expect([status, results]).toEqual([2, []]);
  expect(invocations).toMatchObject([
    { executionSuccessful: false, toolExecutionNotifications: [{ level: "error" }] },
  ]);
});
