import { expect, test } from "vitest";
import { relation } from "../support/gates";
import { signal } from "../support/signals";

const check = signal("distant-arguments");
const treats = relation("aspirin/Drug", "TREATS", "rash/Symptom");

test("arguments that share no sentence get a hint that shows both", () => {
  const finding = check("«Aspirin» was started. She slept. The «rash» faded.", treats);
  expect(finding).toMatchObject({
    tier: "allow",
    message: "No sentence mentions both “aspirin” and “rash”. They are 2 sentences apart.",
    shown: finding.marked,
  });
});

test("one shared sentence is enough", () => {
  expect(check("A rash began. Aspirin 75 mg b.i.d. cleared the rash.", treats)).toBeUndefined();
});

test("an absent argument is not distant", () => {
  expect(check("Aspirin was started. She slept.", treats)).toBeUndefined();
});
