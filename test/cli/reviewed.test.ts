import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { desk } from "../support/desk";

const NOTE = {
  text: "😀 Metformin 500 mg eased her dry cough. No rash.",
  ward: 7,
  entities: [
    { id: "drug", text: "Metformin 850 mg", type: "Medication" },
    { text: "cough", type: "Symptom", verdict: "fail", score: 3 },
    { text: "rash", type: "Symptom" },
    { text: "eased", type: "Outcome" },
  ],
  relations: [
    { head_id: "e4", type: "OF", tail_id: "e2" },
    { head_id: "e4", type: "OF", tail_id: "e3" },
  ],
};

async function reviewed() {
  const made = await desk(NOTE, { text: "Unread.", entities: ["Unread"] });
  const on = (command, ...args) => made.run(command, "a.jsonl", "d0", ...args);
  const corrected = await on(
    "correct",
    "e2",
    "--span",
    "29-38",
    "--type",
    "Sign",
    "--reason",
    "boundary",
    "--note",
    "See line 1",
  );
  expect(corrected.stdout).toBe("kim corrected cough (Symptom) to dry cough (Sign) in d0.\n");
  await on("decide", "e3", "reject");
  expect((await on("sign-off")).stderr).toMatch(
    /2 candidates stay open:\n.*drug Metformin 850 mg.*changed-detail.*\n.*r2 .*rejected-argument/,
  );
  return made;
}

test("the reviewed export has corrections applied, only from signed-off documents, and says what it left out", async () => {
  const { exported, read } = await reviewed();
  const { records, stderr } = await exported("--reviewed");
  expect(records).toMatchObject([
    {
      ward: 7,
      signed_off_by: "kim",
      entities: [
        {
          id: "e2",
          text: "dry cough",
          type: "Sign",
          start: 29,
          end: 38,
          score: 3,
          original_verdict: "fail",
          original: { text: "cough" },
          reason: "boundary",
          note: "See line 1",
        },
        { id: "e4", start: 19, end: 24, decision: "keep", basis: "implied" },
      ],
      relations: [{ head_id: "e4", tail_id: "e2", tail: "dry cough", tail_type: "Sign" }],
    },
  ]);
  expect(stderr).toBe(
    "Wrote 3 candidates in 1 document to out.jsonl. Among them: 2 keeps implied by a sign-off. Left out: 1 document not signed off, 1 rejected candidate, 2 undecided candidates.\n",
  );
  const sha256 = createHash("sha256").update(read("a.jsonl")).digest("hex");
  expect(JSON.parse(read("out.jsonl.manifest.json"))).toMatchObject({
    inputs: [{ file: "a.jsonl", sha256 }],
    leftOut: { unsigned: 1 },
  });
});

test("the reviewed export reads back without a flag, and --unsigned takes in unread documents", async () => {
  const { exported, run } = await reviewed();
  await exported("--reviewed");
  expect((await run("check", "out.jsonl", "--store", "other")).status).toBe(0);
  expect((await exported("--unsigned")).records.map(({ entities }) => entities.length)).toEqual([
    3, 1,
  ]);
});

test("the full export keeps the model's words, with the correction beside them", async () => {
  const { records } = await (await reviewed()).exported();
  expect(records[0].entities.slice(0, 3)).toMatchObject([
    { text: "Metformin 850 mg", tier: "downgrade", decision: null },
    {
      text: "cough",
      verdict: "fail",
      decision: "correct",
      reviewer: "kim",
      corrected: { text: "dry cough", start: 29 },
    },
    { text: "rash", decision: "reject" },
  ]);
});

test("a flag that is set aside as unsure still makes check exit 1", async () => {
  const { run } = await desk({ text: "Well.", entities: ["sepsis"] });
  await run("decide", "a.jsonl", "d0", "e1", "unsure");
  expect(await run("check", "a.jsonl", "--format", "jsonl")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('"decision":"unsure"'),
  });
});
