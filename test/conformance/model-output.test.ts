import fs from "node:fs";
import { expect, test } from "vitest";
import { modelOutputFiles } from "../support/corpora";
import { dataPath } from "../support/data";
import { project } from "../support/notes";

const recordsIn = (file) =>
  fs
    .readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const candidatesOf = ({ entities = [], relations = [] }) => [...entities, ...relations];

test("there are six files", () => expect(modelOutputFiles()).toHaveLength(6));

test.each(modelOutputFiles())("%s loads and exports with all its candidates", async (name) => {
  const file = dataPath("llm-output", name);
  const records = recordsIn(file);
  const { run, path } = project({});
  const { rows, stderr } = await run("check", file, "--all", "--format", "jsonl");
  expect(stderr).toBe("");
  expect(rows).toMatchObject(
    records.flatMap((record) =>
      candidatesOf(record).map(({ verdict, start, end }) => ({
        document: record.id,
        verdict,
        ...(start !== undefined && { start, end }),
      })),
    ),
  );
  await run("export", file, "--to", "jsonl", "--out", "out.jsonl");
  expect(recordsIn(path("out.jsonl"))).toMatchObject(records);
});
