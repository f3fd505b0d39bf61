import { expect, test } from "vitest";
import { FEWEST_BYTES_FOR_WORKERS, spread } from "../../server/src/corpus/spread";
import { folder, jsonLines } from "../support/folder";

/** The ids of a file's documents, by a job that no worker can do: unbundled, none can start. */
async function idsIn(bytes, workers) {
  const padding = "x".repeat(bytes / 200);
  const record = (_, id) => ({ id, text: "A cough.", entities: ["cough"], padding });
  const { path } = folder({ "a.jsonl": jsonLines(Array.from({ length: 200 }, record)) });
  const here = ({ document }) => document.id;
  const work = { job: { name: "ids", prepare: () => here }, setup: () => undefined, here };
  const options = { narratives: [], workers, report: expect.unreachable };
  const ids = [];
  for await (const id of spread([path("a.jsonl")], work, options)) ids.push(id);
  return ids;
}

test("a small file starts no worker", async () => {
  expect(await idsIn(FEWEST_BYTES_FOR_WORKERS / 2, 2)).toHaveLength(200);
});

test("one worker is this thread", async () => {
  expect(await idsIn(FEWEST_BYTES_FOR_WORKERS * 1.1, 1)).toHaveLength(200);
});

test("a worker that dies stops the work with advice, and leaves no gap in the results", async () => {
  await expect(idsIn(FEWEST_BYTES_FOR_WORKERS * 1.1, 2)).rejects.toThrow("with --workers 1");
});
