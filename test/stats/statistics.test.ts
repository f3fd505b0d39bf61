import fc from "fast-check";
import { expect, test } from "vitest";
import { entropy, mean, round } from "../../server/src/stats/descriptive";
import { holm } from "../../server/src/stats/holm";
import { Random } from "../../server/src/stats/random";
import { rankBiserial } from "../../server/src/stats/rank-biserial";
import { Resampling } from "../../server/src/stats/resampling";

const options = { resamples: 2000, signSeed: 1, bootstrapSeed: 2 };

test.each([
  [0.03125, 4, 0.0312],
  [0.09375, 4, 0.0938],
  [-0.03125, 4, -0.0312],
  [0.12345, 4, 0.1235],
  [2.675, 2, 2.67],
  [2.5, 0, 2],
  [-0.00001, 4, 0],
])("%d to %i places is %d, as in Python", (value, places, rounded) => {
  expect(round(value, places)).toBe(rounded);
});

test("entropy is in bits", () => {
  expect([[5, 5, 0], [2, 1, 1], [7], [0, 0]].map(entropy)).toEqual([1, 1.5, 0, 0]);
});

test("Holm's correction steps down, never falls, and stops at 1", () => {
  expect(holm([0.04, 0.01, 0.03, 0.005])).toEqual([0.06, 0.03, 0.06, 0.02]);
  expect(holm([0.6, 0.7])).toEqual([1, 1]);
});

test("rank-biserial leaves zeros out and shares ranks among ties", () => {
  expect(rankBiserial([1, -1, 2, 0, 3])).toBe((1.5 - 1.5 + 3 + 4) / 10);
  expect(rankBiserial([0, 0])).toBe(0);
});

test("rounding noise does not split a tie", () => {
  const differences = [3 / 36 - 2 / 36, 20 / 36 - 21 / 36];
  expect(rankBiserial(differences)).toBe(0);
  expect(rankBiserial(differences, 0)).not.toBe(0);
});

test("the sign-flip p approaches the exact one", () => {
  const resampling = new Resampling(options);
  expect(resampling.signFlipP([1, 2, 3, 4])).toBeCloseTo(2 / 16, 1);
  expect(resampling.signFlipP([0, 0, 0])).toBe(1);
  expect(resampling.signFlipP(Array(40).fill(1))).toBe(1 / 2001);
});

test("an interval is the one that plain resampling gives, whatever was asked before", () => {
  const resampling = new Resampling({ ...options, resamples: 200 });
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1 }), (values) => {
      const random = new Random(options.bootstrapSeed);
      const means = Array.from({ length: 200 }, () =>
        mean(values.map(() => random.choice(values))),
      );
      means.sort((a, b) => a - b);
      expect(resampling.interval(values)).toEqual({ low: means[5], high: means[195] });
    }),
  );
});

test("a sample too large to keep a table for has the interval that theory expects", () => {
  const values = Array.from({ length: 10_000 }, (_, index) => index % 2);
  const { low, high } = new Resampling(options).interval(values);
  expect(low).toBeCloseTo(0.5 - 1.96 * 0.005, 2);
  expect(high).toBeCloseTo(0.5 + 1.96 * 0.005, 2);
});
