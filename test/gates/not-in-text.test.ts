import { expect, test } from "vitest";
import { entity, question, relation } from "../support/gates";
import { signal } from "../support/signals";

const check = signal("not-in-text");

test("an invented entity is flagged, with nothing to offer", () => {
  const finding = check("Cough and fever.", entity("pneumonia"));
  expect(finding).toMatchObject({
    tier: "downgrade",
    message: "“pneumonia” is not in the narrative.",
  });
  expect(finding.fixes).toBeUndefined();
});

test("a reworded entity is offered the nearest passage", () => {
  const finding = check("She has «pain in the chest».", entity("chest pains"));
  expect(finding).toMatchObject({
    message: "“chest pains” is not in the narrative. The nearest passage is “pain in the chest”.",
    shown: finding.marked,
    fixes: [{ claim: { text: "pain in the chest", type: "Symptom" } }],
  });
});

test("the fix moves offsets to the passage, counted in code points", () => {
  const offsets = [{ start: 0, end: 5 }];
  const { fixes } = check("🙂 Oedema.", entity("edema", "Symptom", { offsets }));
  expect(fixes).toMatchObject([{ claim: { text: "Oedema", offsets: [{ start: 2, end: 8 }] } }]);
});

test("case, accents and spacing do not matter", () => {
  expect(check("MÉNIÈRE\n disease", entity("Meniere disease"))).toBeUndefined();
});

test("part of a word counts only where offsets point at it", () => {
  const offsets = [{ start: 0, end: 4 }];
  expect(check("Painful knee.", entity("pain"))).toBeDefined();
  expect(check("Painful knee.", entity("pain", "Symptom", { offsets }))).toBeUndefined();
});

test("both of a relation's arguments are named", () => {
  const { message } = check("Cough.", relation("aspirin/Drug", "TREATS", "pain/Symptom"));
  expect(message).toBe("“aspirin” and “pain” are not in the narrative.");
});

test("an answer need not be in the narrative word for word", () => {
  expect(check("Cough.", question("She coughed."))).toBeUndefined();
});

test("a changed dose leaves the passage to changed-detail, unless that is off", () => {
  const alone = signal("not-in-text", "default", { signals: { "changed-detail": "off" } });
  const example = ["Metformin 500 mg.", entity("metformin 850 mg")] as const;
  expect(check(...example).message).toBe("“metformin 850 mg” is not in the narrative.");
  expect(alone(...example).fixes).toMatchObject([{ claim: { text: "Metformin 500 mg" } }]);
});
