import fc from "fast-check";
import { expect, test } from "vitest";
import { auroc } from "../../server/src/stats/auroc";

const scored = (positives, negatives) => [
  ...positives.map((score) => ({ score, positive: true })),
  ...negatives.map((score) => ({ score, positive: false })),
];

test("a perfect order scores 1, its reverse 0, and no order a half", () => {
  expect(auroc(scored([10, 9], [2, 1]))).toBe(1);
  expect(auroc(scored([2, 1], [10, 9]))).toBe(0);
  expect(auroc(scored([3, 3], [3, 3, 3]))).toBe(0.5);
});

test("there is no area without both positives and negatives", () => {
  expect(auroc(scored([1], []))).toBeUndefined();
  expect(auroc(scored([], [1]))).toBeUndefined();
});

test("it is the share of pairs that the positive wins, ties counting half", () => {
  const scores = fc.array(fc.integer({ min: -3, max: 12 }), { minLength: 1 });
  fc.assert(
    fc.property(scores, scores, (positives, negatives) => {
      const wins = positives.flatMap((p) => negatives.map((n) => (Math.sign(p - n) + 1) / 2));
      const share = wins.reduce((a, b) => a + b) / wins.length;
      expect(auroc(scored(positives, negatives))).toBeCloseTo(share, 12);
    }),
  );
});
