import fc from "fast-check";
import { expect, test } from "vitest";
import { measure, measureStrata, pooledLift, stratifiedLift } from "../../server/src/audit/lift";

const table = (flaggedFails, fails, flaggedPasses, passes) => ({
  flaggedFails,
  fails,
  flaggedPasses,
  passes,
});
const near = (value) => expect.closeTo(value, 3);

test("a signal that flags 30 of 50 fails and 20 of 200 passes has lift 6", () => {
  expect(measure(table(30, 50, 20, 200))).toMatchObject({
    coverage: 0.2,
    recall: 0.6,
    precision: 0.6,
    lift: { value: near(6), low: near(3.737), high: near(9.6325), judgement: "selective" },
  });
});

test("with an empty cell, each of the four gets a half", () => {
  expect(pooledLift(table(9, 19, 0, 99)).value).toBeCloseTo(9.5 / 20 / (0.5 / 100));
});

test.each([
  ["nothing is flagged", table(0, 10, 0, 90)],
  ["nothing failed", table(0, 0, 5, 90)],
  ["nothing passed", table(5, 10, 0, 0)],
])("there is no lift when %s", (_, counts) => {
  expect([pooledLift(counts), stratifiedLift([counts])]).toEqual([null, null]);
});

test.each([
  ["unselective", "flags all alike", table(50, 100, 500, 1000)],
  ["unselective", "flags everything", table(100, 100, 400, 400)],
  ["too-few", "might still reach 1.5", table(6, 10, 10, 20)],
  ["too-few", "flagged a single error", table(1, 10, 0, 100)],
  ["too-few", "caught none of the rare errors", table(0, 1, 5, 10_000)],
])("%s is said of a signal that %s", (judgement, _, counts) => {
  expect(pooledLift(counts).judgement).toBe(judgement);
});

test("a lift that comes only from the mix of categories vanishes when stratified", () => {
  const { lift, stratified } = measureStrata([table(72, 80, 18, 20), table(1, 10, 19, 190)]);
  expect(lift).toMatchObject({ value: near(4.604), judgement: "selective" });
  expect(stratified).toMatchObject({ value: near(1), judgement: "unselective" });
});

const tables = fc
  .tuple(...Array.from({ length: 4 }, () => fc.nat(40)))
  .map(([a, missed, b, spared]) => table(a, a + missed, b, b + spared));

test("over one category, the stratified lift and its interval are the pooled ones", () => {
  fc.assert(
    fc.property(tables, (counts) => {
      const pooled = pooledLift(counts);
      const { value, low, high } = pooled ?? {};
      expect(stratifiedLift([counts])).toEqual(
        pooled && { ...pooled, value: near(value), low: near(low), high: near(high) },
      );
    }),
  );
});

test("every interval is finite and holds its lift", () => {
  fc.assert(
    fc.property(fc.array(tables), (strata) => {
      const { lift, stratified } = measureStrata(strata);
      return [lift, stratified].every(
        (it) => !it || (0 < it.low && it.low <= it.value && it.value <= it.high && it.high < 1e9),
      );
    }),
  );
});
