import path from "node:path";
import { readRecords } from "../../server/src/formats/read";
import { describeProblem } from "../../server/src/problem";
import { folder } from "./folder";

/** Reads the first of some files, with the others beside it. Problems come as their messages. */
export async function read(files, narratives = []) {
  const made = folder(files);
  const problems = [];
  const records = [];
  const report = (it) => problems.push(describeProblem({ ...it, file: path.basename(it.file) }));
  const options = { narratives: narratives.map(made.path), report };
  for await (const record of readRecords(made.path(Object.keys(files)[0]), options))
    records.push(record);
  const documents = records.map(({ document }) => document);
  return { records, documents, ids: documents.map(({ id }) => id), problems, options };
}
