import { describe, expect, test } from "vitest";
import { question } from "../support/gates";
import { afterAnswers } from "../support/signals";

describe.each(["paper", "default"])("under %s", (policy) => {
  const after = (verdicts, category = "Treatment") =>
    afterAnswers(policy, "category-fail-rate", verdicts)([question("aspirin", category)]);

  test("three in ten failing flags the category, with soft counted as a fail", () => {
    expect(after({ fail: 2, soft: 1, pass: 7 })).toMatchObject({
      tier: "downgrade",
      message: "3 of 10 “Treatment” answers failed.",
    });
  });

  test("a smaller share, fewer verdicts and another category's fails do not", () => {
    expect(after({ fail: 3, pass: 8 })).toBeUndefined();
    expect(after({ fail: 9 })).toBeUndefined();
    expect(after({ fail: 10 }, "diagnosis")).toBeUndefined();
  });
});
