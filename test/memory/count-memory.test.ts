import fc from "fast-check";
import { expect, test } from "vitest";
import { VERDICT_SOURCES, VERDICTS } from "../../server/src/documents/document";
import { CountMemory } from "../../server/src/memory/count-memory";
import { signaturesOf } from "../../server/src/memory/patterns";
import { documentOf, entity, question, relation } from "../support/gates";
import { lessonsIn } from "../support/history";

const pass = { verdict: "pass" };
const EXAMPLES = lessonsIn(
  documentOf(
    "Aspirin eased her headache. She had a dry cough.",
    entity("headache", "Symptom", pass),
    entity("dry cough", "Symptom", pass),
    entity("fever", "Symptom", pass),
    relation("Aspirin/Medication", "TREATS", "headache/Symptom", pass),
    question("aspirin", "treatment", pass),
  ),
);
const [HEADACHE] = EXAMPLES;
const [EXACT] = signaturesOf(HEADACHE.observation.claim);

const lessons = fc.array(
  fc.record({
    observation: fc.constantFrom(...EXAMPLES.map(({ observation }) => observation)),
    verdict: fc.constantFrom(...VERDICTS),
    source: fc.constantFrom(...VERDICT_SOURCES),
    at: fc.nat(),
  }),
);

function taught(all, sourceWeights = true) {
  const memory = new CountMemory({ crossKind: true, sourceWeights });
  for (const lesson of all) memory.learn(lesson);
  return memory;
}

const contents = ({ patterns, reviewed, tallies }) =>
  [patterns, reviewed, tallies.counts].map((counts) => Object.fromEntries(counts.entries()));

test("lessons add up to the same in any order", () => {
  fc.assert(
    fc.property(lessons, lessons, (a, b) => {
      expect(contents(taught([...a, ...b]))).toEqual(contents(taught([...b.toReversed(), ...a])));
    }),
  );
});

test("without some lessons, it is exactly as if they had never been learned", () => {
  fc.assert(
    fc.property(lessons, lessons, (a, b) => {
      const memory = taught([...a, ...b]);
      const before = contents(memory);
      expect(contents(memory.without(a))).toEqual(contents(taught(b)));
      expect(contents(memory)).toEqual(before);
    }),
  );
});

test("a verdict counts by its source, and a soft one as half a fail", () => {
  const all = [
    { ...HEADACHE, verdict: "pass", source: "self" },
    { ...HEADACHE, verdict: "fail", source: "rule" },
    { ...HEADACHE, verdict: "soft", source: "reviewer" },
  ];
  expect(taught(all).patterns.get(EXACT)).toEqual({ passes: 0.7, fails: 1 });
  expect(taught(all).reviewed.get(EXACT)).toEqual({ passes: 0, fails: 0.5 });
  expect(taught(all, false).patterns.get(EXACT)).toEqual({ passes: 1, fails: 1.5 });
});

test("a forgotten pattern starts again, in a fork alone", () => {
  const memory = taught([HEADACHE, HEADACHE]);
  const fork = memory.fork();
  fork.forget(EXACT);
  fork.learn({ ...HEADACHE, verdict: "fail" });
  expect(fork.patterns.get(EXACT)).toEqual({ passes: 0, fails: 1 });
  expect(memory.patterns.get(EXACT)).toEqual({ passes: 2, fails: 0 });
});
