import { expect, test } from "vitest";
import { NOW, question } from "../support/gates";
import { afterAnswers } from "../support/signals";

const after = (policy, verdicts) => afterAnswers(policy, "category-fail-mass", verdicts);
const TEN_DAYS = 10 * 86_400_000;

test.each([
  ["paper", "“treatment” answers have often failed lately (severity 0.93 in all)."],
  ["default", "4 “treatment” answers have failed."],
])("under %s, four fails flag their category however many passed", (policy, message) => {
  const check = after(policy, { fail: 4, pass: 50 });
  expect(check([question("aspirin")])).toMatchObject({ tier: "downgrade", message });
  expect(check([question("aspirin", "treat")])).toBeUndefined();
  expect(after(policy, { fail: 3 })([question("aspirin")])).toBeUndefined();
});

test("severity decays, and counts do not", () => {
  expect(after("paper", { fail: 4 })([question("aspirin")], NOW + TEN_DAYS)).toBeUndefined();
  expect(after("default", { fail: 4 })([question("aspirin")], NOW + TEN_DAYS)).toBeDefined();
});
