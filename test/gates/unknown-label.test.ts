import { expect, test } from "vitest";
import { entity, relation } from "../support/gates";
import { signal } from "../support/signals";

const ontology = {
  pairs: [{ head: "Medication", tail: "Symptom", relations: ["TREATS"] }],
  aliases: { EASES: "TREATS" },
  typeAliases: { Drug: "Medication" },
  questions: { history: ["Operation"] },
};
const TEXT = "Aspirin eased the pain.";
const check = (candidate) => signal("unknown-label", "default", { ontology })(TEXT, candidate);

test("a misspelled type is offered the nearest name", () => {
  expect(check(entity("aspirin", "Medications"))).toMatchObject({
    tier: "downgrade",
    message: "The ontology has no type “Medications”. The nearest is “Medication”.",
    fixes: [{ claim: { text: "aspirin", type: "Medication" } }],
  });
});

test("a name that is like no other gets no fix", () => {
  const finding = check(entity("pain", "Colour"));
  expect(finding.message).toBe("The ontology has no type “Colour”.");
  expect(finding.fixes).toBeUndefined();
});

test("one fix mends a relation's label and its arguments' types", () => {
  expect(check(relation("aspirin/Drug", "treat", "pain/Symptoms")).fixes).toMatchObject([
    {
      title: "Change “Symptoms” to “Symptom” and “treat” to “TREATS”",
      claim: { type: "TREATS", head: { type: "Drug" }, tail: { type: "Symptom" } },
    },
  ]);
});

test("aliases, other case, types that cover a question and a missing type are all known", () => {
  expect(check(relation("aspirin/DRUG", "eases", "pain/symptom"))).toBeUndefined();
  expect(check(entity("pain", "Operation"))).toBeUndefined();
  expect(check(entity("pain", ""))).toBeUndefined();
});

test("the built-in ontology does not claim to name everything", () => {
  expect(signal("unknown-label")(TEXT, entity("pain", "Colour"))).toBeUndefined();
});
