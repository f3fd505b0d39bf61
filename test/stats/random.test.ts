import { expect, test } from "vitest";
import { Random } from "../../server/src/stats/random";

// From Python 3.11: two of random(), five of randrange(), and random() a thousand draws later.
test.each([
  [0, [0.8444218515250481, 0.7579544029403025], [0, 0, 1, 124, 414], 0.936077955543095],
  [42, [0.6394267984578837, 0.025010755222666936], [0, 0, 0, 35, 754], 0.060550089166608756],
  [20260715001, [0.3356264548898459, 0.5125425831786004], [0, 0, 0, 8, 25], 0.8109151029964653],
])("seed %i gives Python's numbers", (seed, uniforms, draws, later) => {
  const random = new Random(seed);
  expect([random.uniform(), random.uniform()]).toEqual(uniforms);
  expect([1, 2, 3, 130, 1000].map((limit) => random.below(limit))).toEqual(draws);
  for (let draw = 0; draw < 1000; draw++) random.uniform();
  expect(random.uniform()).toBe(later);
});

test("a bad seed, or a draw from nothing, is refused", () => {
  expect(() => new Random(-1)).toThrow("not a seed");
  expect(() => new Random(0.5)).toThrow("not a seed");
  expect(() => new Random(1).choice([])).toThrow("cannot draw");
});
