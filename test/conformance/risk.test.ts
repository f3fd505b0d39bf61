import { beforeAll, expect, test } from "vitest";
import { areaOf, calibrationError, flagFigures, quantile } from "../../bench/risk/figures";
import { check, learn, loadHalves } from "../../bench/risk/trials";
import { mean } from "../../server/src/stats/descriptive";

let files;
let heldOut;

beforeAll(async () => {
  files = await loadHalves();
  heldOut = files.map(({ first, second }) => check(second, learn(first)).flat());
}, 120_000);

test("risk ranks the second halves' errors with a mean AUROC of at least 0.82", () => {
  expect(heldOut).toHaveLength(6);
  expect(mean(heldOut.map(areaOf))).toBeGreaterThanOrEqual(0.82);
});

test("flags have a median lift of 3, and on every file find errors and spare the rest", () => {
  const figures = heldOut.map(flagFigures);
  const lifts = figures.map(({ lift }) => lift);
  expect(quantile(lifts, 0.5)).toBeGreaterThanOrEqual(3);
  for (const { recall, falseFlags } of figures) {
    expect(recall).toBeGreaterThanOrEqual(0.35);
    expect(falseFlags).toBeLessThanOrEqual(0.5);
  }
});

test("risk is within 0.1 of the share that is wrong, on average", () => {
  expect(Math.max(...heldOut.map(calibrationError))).toBeLessThan(0.1);
});

test("with an empty memory, risk beats chance on the relation files", () => {
  const areas = files
    .filter(({ first }) => first[0].candidates[0].claim.kind === "relation")
    .map(({ second }) => areaOf(check(second, learn([])).flat()));
  expect(areas).toHaveLength(3);
  expect(Math.min(...areas)).toBeGreaterThan(0.6);
});
