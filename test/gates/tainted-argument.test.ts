import { expect, test } from "vitest";
import { documentOf, entity, gates, relation } from "../support/gates";

function after(policy, words, verdict) {
  const text = `Sleep helped the ${words}.`;
  const [{ findings }] = gates(policy)
    .learn(documentOf(text, entity(words, "Symptom", { verdict })))
    .check(documentOf(text, relation("sleep/Treatment", "TREATS", `${words}/Symptom`)));
  return findings.find(({ code }) => code === "tainted-argument");
}

test("a relation that uses a failed entity gets a hint", () => {
  expect(after("paper", "patient", "fail")).toMatchObject({
    tier: "allow",
    message: "“patient” has failed as an entity.",
  });
});

test("neither a soft verdict nor an entity of under five characters taints", () => {
  expect(after("paper", "patient", "soft")).toBeUndefined();
  expect(after("paper", "pain", "fail")).toBeUndefined();
});

test("the default policy does without it", () => {
  expect(after("default", "patient", "fail")).toBeUndefined();
});
