// Each of these is read in a few seconds at most. A pattern that backtracks, or a search from the start for
// every item, takes minutes on it, and so runs into the limit that every test has.
import { expect, test } from "vitest";
import { read } from "../support/read";
import { NARRATIVE } from "../support/specimens";

const run = (unit, times = 500_000) => unit.repeat(times);
const native = (entities) => JSON.stringify({ text: NARRATIVE, entities });
const many = (item) => Array(60_000).fill(item);
const TABLE = "id,entity,type,spans,confidence";

test.each([
  ["a.ann", "lines that are no entities", () => run("A1\t \t \n", 2000)],
  ["a.ann", "spaces in a line", () => `R1${run(" ")}\t`],
  ["a.ann", "digits in a role", () => `T1\tX 0 4\tTook\nE1\tX:T1 ${run("1")}x:T1`],
  ["a.csv", "columns", () => `${TABLE}${run(",", 60_000)}\na,fever,X`],
  ["a.csv", "digits in a number", () => `${TABLE}\na,fever,X,,${run("1")}x`],
  ["a.csv", "digits in the spans", () => `${TABLE}\na,fever,X,${run("1")},1`],
  ["a.json", "quotation marks in an open string", () => `{"text": "${run('\\"')}`],
  ["a.json", "spaces in a verdict", () => native([{ text: "x", verdict: `a${run(" ")}b` }])],
  ["a.json", "candidates with one id", () => native(many({ id: "a", text: "x" }))],
  ["a.json", "broken candidates", () => native(many({ type: "Symptom", start: "here" }))],
  [
    "a.json",
    "broken candidates on lines of their own",
    () => native(many({})).replaceAll(",", ",\n "),
  ],
  ["a.md", "blank lines in a code fence", () => `Here:\n\`\`\`json${run("\n", 150_000)}x`],
  ["a.pubtator", "spaces in a code", () => `1|t|Fever\n1\t0\t5\tFever\tX\t${run(" ")}x`],
  [
    "a.pubtator",
    "relations",
    () => `1|t|Fever\n${run("1\t0\t5\tFever\tX\tD1\n1\tCID\tD1\tD2\n", 20_000)}`,
  ],
])("%s with a flood of %s is read to its end", async (name, _, content) => {
  const { candidates, problems } = await read({ [name]: content(), "a.txt": NARRATIVE });
  expect(candidates.length + problems.length).toBeGreaterThan(0);
});
