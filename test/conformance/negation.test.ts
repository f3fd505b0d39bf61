import { expect, test } from "vitest";
import { loadNegationKit, score } from "../support/negation";

test("every row of the ConText test kit loads", () => {
  const { development, heldOut } = loadNegationKit();
  expect([development.length, heldOut.length]).toEqual([1188, 1188]);
});

test("negation F1 is at least 0.95 on the held-out rows", () => {
  expect(score(loadNegationKit().heldOut, "negated").f1).toBeGreaterThanOrEqual(0.95);
});
