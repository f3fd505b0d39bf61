import { documentOf, gates, question, unmark } from "./gates";

/**
 * A signal's finding on the last of some candidates. Passages in «marks» are what the test expects
 * as evidence, and come back as `marked`.
 */
export function signal(code, policy = "default", choices = {}) {
  return (narrative, ...candidates) => {
    const { text, spans } = unmark(narrative);
    const { findings } = gates(policy, choices)
      .check(documentOf(text, ...candidates))
      .at(-1);
    const finding = findings.find((each) => each.code === code);
    return (
      finding && { ...finding, shown: finding.evidence?.map(({ span }) => span), marked: spans }
    );
  };
}

/** Gates with a signal turned on, which have learned so many verdicts on `treatment` answers. */
export function afterAnswers(policy, code, verdicts, category = "treatment") {
  const answers = Object.entries(verdicts).flatMap(([verdict, times]) =>
    Array.from({ length: times }, (_, index) => question(`rest ${index}`, category, { verdict })),
  );
  const learned = gates(policy, { signals: { [code]: "on" } }).learn(documentOf("", ...answers));
  return (candidates, now?) =>
    learned
      .check(documentOf("Aspirin eased the pain.", ...candidates), now)
      .at(-1)
      .findings.find((each) => each.code === code);
}
