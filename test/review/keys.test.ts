import { expect, test } from "vitest";
import { KeyGuard } from "../../server/src/protocol/keys";

/** The times of the presses that count, on a screen that never lags. */
function counted(times, keyAt = () => "r") {
  const guard = new KeyGuard();
  const presses = times.map((at, index) => [at, guard.press(keyAt(index), at)]);
  return presses.filter(([, press]) => press && !press.isHeld()).map(([at]) => at);
}

const every = (step, from, length) => Array.from({ length }, (_, index) => from + index * step);

test.each([
  ["Windows", 250, 33],
  ["X11", 660, 40],
  ["macOS", 500, 84],
  ["a keyboard without a delay", 32, 32],
])("a key held down on %s counts once", (_, delay, step) => {
  expect(counted([0, ...every(step, delay, 25)])).toEqual([0]);
});

test("a key held down in the middle of steady work counts once", () => {
  expect(counted([0, 400, 800, ...every(33, 1300, 10), 2000])).toEqual([0, 400, 800, 2000]);
});

test("five presses 120 ms apart count once, and presses after a look all count", () => {
  expect(counted(every(120, 0, 5))).toEqual([0]);
  expect(counted(every(300, 0, 40))).toHaveLength(40);
  expect(counted(every(120, 0, 4), (index) => "kr"[index % 2])).toHaveLength(4);
});

test("while the screen changes, only a key that names no candidate counts", async () => {
  const guard = new KeyGuard();
  let paint;
  const change = guard.during(new Promise((resolve) => (paint = resolve)));
  expect([guard.press("k", 0), guard.pressAhead("z", 500)]).toMatchObject([undefined, { wait: 0 }]);
  paint();
  await change;
  expect(guard.press("k", 1000)).toMatchObject({ wait: 0 });
});

test("a change that fails does not lock the keys", async () => {
  const guard = new KeyGuard();
  await expect(guard.during(Promise.reject(new Error("gone")))).rejects.toThrow("gone");
  expect(guard.press("k", 0)).toBeDefined();
});
