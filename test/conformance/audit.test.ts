import { expect, test } from "vitest";
import { measurePublishedCounts } from "../audit/published";
import { audit } from "../audit/support";
import { readDocuments } from "../support/corpora";
import { dataPath } from "../support/data";

const figures = ({ value, low, high }) => [value.toFixed(4), low.toFixed(3), high.toFixed(3)];

test("the published counts give the paper's lift over all eleven categories", () => {
  const { strata, all } = measurePublishedCounts();
  expect(strata).toHaveLength(11);
  expect(figures(all.lift)).toEqual(["1.8365", "1.751", "1.926"]);
  expect(all.lift.judgement).toBe("selective");
});

test("the lift is higher over the nine categories that have an entity type", () => {
  const { typed, withType } = measurePublishedCounts();
  expect(typed).toHaveLength(9);
  expect(figures(withType.lift)).toEqual(["2.2131", "2.115", "2.315"]);
});

test("stratified by category, little of the lift is left", () => {
  const { stratified } = measurePublishedCounts().all;
  expect([stratified.value.toFixed(3), stratified.judgement]).toEqual(["1.164", "unselective"]);
});

test("on GPT-4's relations, the audit shows that the published memory flags nearly all", async () => {
  const documents = await readDocuments(dataPath("llm-output", "cdr-gpt4.jsonl"));
  const { policy } = audit(documents, { name: "paper" });
  expect(policy.performance.lift.judgement).toBe("unselective");
  expect(policy.warnings).toContainEqual(
    expect.objectContaining({ code: "known-bad-pattern", causes: ["coarse"] }),
  );
});
