import { expect, test } from "vitest";
import { codesOf, documentOf, entity, gates, question, relation } from "../support/gates";
import { signal } from "../support/signals";

const check = signal("duplicate");

test("a copy is flagged and names its original", () => {
  const finding = check("She has a «cough».", entity("cough"), entity("Cough"));
  expect(finding).toMatchObject({
    tier: "downgrade",
    message: "This entity repeats e1. Reject this copy.",
    shown: finding.marked,
  });
});

test("an entity may be listed as often as it is mentioned", () => {
  const coughs = [entity("cough"), entity("cough"), entity("cough")];
  const gated = gates().check(documentOf("A cough. The cough eased.", ...coughs));
  expect(gated.map((each) => codesOf(each).includes("duplicate"))).toEqual([false, false, true]);
});

test("offsets can put two at one of several mentions", () => {
  const first = entity("cough", "Symptom", { offsets: [{ start: 2, end: 7 }] });
  expect(check("A cough. The cough eased.", first, first)).toBeDefined();
});

test("another type, assertion or concept makes another candidate", () => {
  for (const other of [
    entity("cough", "Diagnosis"),
    entity("cough", "Symptom", { assertion: "present" }),
    entity("cough", "Symptom", { concept: "R05" }),
  ]) {
    expect(check("A cough.", entity("cough"), other)).toBeUndefined();
  }
});

test("a relation may be listed once for each sentence that could state it", () => {
  const treats = relation("aspirin/Drug", "TREATS", "pain/Symptom");
  const twice = "Aspirin eased the pain. Later aspirin eased the pain again.";
  expect(check("Aspirin eased the pain.", treats, treats)).toBeDefined();
  expect(check(twice, treats, treats)).toBeUndefined();
  expect(check(twice, treats, treats, treats)).toBeDefined();
});

test("one answer to two questions is no copy", () => {
  const other = question("aspirin", "treatment", { question: "What else?" });
  expect(check("Aspirin.", question("aspirin"), other)).toBeUndefined();
  expect(check("Aspirin.", other, other)).toBeDefined();
});

test("candidates that are not in the narrative are told apart by their words", () => {
  expect(check("A cough.", entity("rash"), entity("fever"))).toBeUndefined();
  expect(check("A cough.", entity("rash"), entity("rash"))).toBeDefined();
});
