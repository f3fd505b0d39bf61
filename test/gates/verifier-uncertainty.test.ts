import { describe, expect, test } from "vitest";
import { question } from "../support/gates";
import { afterAnswers } from "../support/signals";

describe.each(["paper", "default"])("under %s", (policy) => {
  const after = (verdicts) =>
    afterAnswers(policy, "verifier-uncertainty", verdicts)([question("aspirin")]);

  test("a fifth of ten verdicts being soft flags the category", () => {
    expect(after({ soft: 2, pass: 8 })).toMatchObject({
      tier: "downgrade",
      message: "The verifier was unsure of 2 of 10 “treatment” answers.",
    });
  });

  test("a smaller share, fewer verdicts and plain fails do not", () => {
    expect(after({ soft: 2, pass: 9 })).toBeUndefined();
    expect(after({ soft: 9 })).toBeUndefined();
    expect(after({ fail: 10 })).toBeUndefined();
  });
});
