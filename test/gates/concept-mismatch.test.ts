import { expect, test } from "vitest";
import { Terminology } from "../../server/src/ontology/concepts";
import { entity } from "../support/gates";
import { signal } from "../support/signals";

const concepts = new Terminology(
  [
    { code: "X:1", name: "Headache", type: "Symptom", synonyms: ["head pain"] },
    { code: "X:2", name: "Nausea", type: "Symptom", synonyms: [] },
    { code: "X:2", name: "Feeling sick", type: "Symptom", synonyms: [] },
    { code: "3", name: "Aspirin", type: "Medication", synonyms: [] },
    { code: "4", name: "Migraine", type: "Disease or Syndrome", synonyms: [] },
  ],
  "digest",
);
const check = (text, type, concept) =>
  signal("concept-mismatch", "default", { concepts })(text, entity(text, type, { concept }));

test("a code that the table lacks is offered the concept with those words", () => {
  expect(check("Head  pain", "Symptom", "X:9")).toMatchObject({
    tier: "downgrade",
    message: "The table of concepts has no code “X:9”.",
    fixes: [{ title: "Change the concept to X:1 “Headache”", claim: { concept: "X:1" } }],
  });
});

test("the code of something else is flagged, by its words or by its type", () => {
  expect(check("feeling sick", "Symptom", "X:1").message).toBe(
    "“feeling sick” is a name of X:2 “Nausea”, not of X:1 “Headache”.",
  );
  expect(check("ache", "Symptom", "3").message).toBe(
    "3 “Aspirin” is of type “Medication”, not “Symptom”.",
  );
});

test.each([
  ["words that name no concept", "sore head", "Symptom", "X:1"],
  ["a code without its prefix", "headache", "Symptoms", "1"],
  ["a code with a prefix that the table lacks", "aspirin", "Treatment", "X:3"],
  ["a type that only the terminology has", "migraine", "Diagnosis", "4"],
  ["several codes", "headache and nausea", "Symptom", "X:1|X:2"],
  ["no code", "headache", "Symptom", undefined],
])("%s is no fault", (_, text, type, concept) =>
  expect(check(text, type, concept)).toBeUndefined(),
);

test("another terminology's prefix does not match", () => {
  expect(check("headache", "Symptom", "Y:1").message).toContain("no code “Y:1”");
});

test("a search finds a code, and ranks the terms that hold most of its words first", () => {
  const names = (query) => concepts.search(query, 5).map(({ name }) => name);
  expect(names("x:2")).toEqual(["Nausea"]);
  expect(names("sick head pain")).toEqual(["Headache", "Nausea"]);
});
