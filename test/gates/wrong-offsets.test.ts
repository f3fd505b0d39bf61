import { expect, test } from "vitest";
import { entity } from "../support/gates";
import { signal } from "../support/signals";

const check = (text, start, end) =>
  signal("wrong-offsets")(text, entity("fever", "Symptom", { offsets: [{ start, end }] }));

test("offsets that point at other text get a hint, and the right ones are offered", () => {
  expect(check("Cough and fever.", 0, 5)).toMatchObject({
    tier: "allow",
    message: "The offsets 0–5 point at “Cough”. “fever” is at 10–15.",
    fixes: [{ claim: { offsets: [{ start: 10, end: 15 }] } }],
  });
});

test("offsets beyond the narrative go to the nearest occurrence", () => {
  expect(check("Fever, then fever.", 90, 95).message).toBe(
    "The offsets 90–95 point at no text. “fever” is at 12–17.",
  );
});

test("right offsets, and words that are nowhere, get no hint", () => {
  expect(check("Cough and fever.", 10, 15)).toBeUndefined();
  expect(check("Cough.", 0, 5)).toBeUndefined();
});
