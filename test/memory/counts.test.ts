import { expect, test } from "vitest";
import { Counts } from "../../server/src/memory/counts";

const fails = (amount) => ({ passes: 0, fails: amount });

test("weighted counts add without rounding error", () => {
  const counts = new Counts();
  for (let time = 0; time < 10; time++) counts.add("a", fails(0.7));
  expect(counts.get("a")).toEqual(fails(7));
});

test("a layer adds to its base and takes from it, and the base stays as it is", () => {
  const base = new Counts();
  base.add("a", fails(2));
  base.add("b", fails(1));
  const layer = new Counts(base);
  layer.add("a", { passes: 1, fails: 1 });
  layer.add("b", fails(-1));
  expect([...layer.entries()]).toEqual([["a", { passes: 1, fails: 3 }]]);
  expect(Object.fromEntries(base.entries())).toEqual({ a: fails(2), b: fails(1) });
});

test("a count never falls below nothing", () => {
  const counts = new Counts();
  counts.add("pruned", fails(-1));
  expect(counts.get("pruned")).toEqual(fails(0));
  expect(counts.has("pruned")).toBe(false);
});

test.each(["abcd", "dcba"])("pruning drops the rarest unprotected names, added as %s", (order) => {
  const counts = new Counts();
  for (const name of order) counts.add(name, fails(name === "b" ? 5 : 1));
  expect(counts.prune(3, (name) => name === "a")).toBe(1);
  expect([...counts.entries()].map(([name]) => name).sort()).toEqual(["a", "b", "d"]);
});

test("among equally rare names, pruning drops those that sort first", () => {
  const names = Array.from({ length: 500 }, (_, index) => String((index * 7919) % 1000));
  const counts = new Counts();
  for (const name of names) counts.add(name, fails(1));
  expect(counts.prune(123, () => false)).toBe(377);
  expect(Array.from(counts.entries(), ([name]) => name).sort()).toEqual(names.sort().slice(377));
});

test.each([0, 1, 1000])(
  "a shared table of %i names reads as the counts that it was made of",
  (size) => {
    const counts = new Counts();
    // The first two have one hash.
    const names = ["costarring", "liquid", "", "é\ud800", ...Array(1000).keys()].map(String);
    names.slice(0, size).forEach((name, at) => counts.add(name, { passes: at / 2, fails: 0.7 }));
    const contents = (it) => [names.map((name) => it.get(name)), [...it.entries()]];
    const before = contents(counts);
    expect(contents(new Counts(counts.share()))).toEqual(before);
    expect(contents(counts)).toEqual(before);
  },
);

test("a name that is listed twice is added to once each time", () => {
  const counts = new Counts();
  counts.addToEach(["a", "b", "a"], fails(1));
  counts.addToEach(["a", "a"], fails(0.5));
  expect([...counts.entries()]).toEqual([
    ["a", fails(1.5)],
    ["b", fails(1)],
  ]);
});
