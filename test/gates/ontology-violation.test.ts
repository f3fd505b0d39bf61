import { describe, expect, test } from "vitest";
import { relation } from "../support/gates";
import { signal } from "../support/signals";

describe.each(["paper", "default"])("under %s", (policy) => {
  const check = (head, label, tail, switches = {}) =>
    signal("ontology-violation", policy, { switches })(
      "a b",
      relation(`a/${head}`, label, `b/${tail}`),
    );

  test("a label that a listed pair lacks is downgraded on first sight", () => {
    expect(check("Test", "TREATS", "Diagnosis")).toMatchObject({
      tier: "downgrade",
      message:
        "From Test to Diagnosis the ontology permits REVEALS, RULES_OUT or CONFIRMS, not TREATS.",
    });
  });

  test("aliases and case are resolved first", () => {
    expect(check("medication", "alleviates", "DIAGNOSIS")).toBeUndefined();
  });

  test("an unlisted pair is no violation", () => {
    expect(check("Gene", "TREATS", "Diagnosis")).toBeUndefined();
  });

  test("a relation that would hold the other way round is offered the swap", () => {
    expect(check("Symptom", "CAUSES", "Diagnosis").fixes).toMatchObject([
      { claim: { head: { type: "Diagnosis" }, tail: { type: "Symptom" } } },
    ]);
  });

  test("switches turn it off or make it block", () => {
    expect(check("Test", "TREATS", "Diagnosis", { ontology: false })).toBeUndefined();
    expect(check("Test", "TREATS", "Diagnosis", { blockOntology: true }).tier).toBe("block");
  });
});
