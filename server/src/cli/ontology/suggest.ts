import fs from "node:fs";
import type { Command } from "commander";
import { readTextFile } from "../../formats/json/file";
import { draftFromBrat } from "../../ontology/draft/brat";
import { draftFromCorpus } from "../../ontology/draft/corpus";
import { UserError } from "../../problem";
import { writeOutput } from "../../workspace/output";
import { openSession, print, type Session } from "../session";
import { countPaths } from "./counts";

interface Options {
  readonly minCount: number;
  readonly out?: string;
}

export async function suggest(paths: string[], options: Options, command: Command): Promise<void> {
  const { minCount, out } = options;
  if (out !== undefined && fs.existsSync(out)) {
    throw UserError.at({
      file: out,
      message: "a draft never replaces a file. Choose another name.",
    });
  }
  const session = openSession(command);
  const text = await draft(session, paths, minCount);
  if (text === undefined) return;
  await (out === undefined
    ? print(text)
    : writeOutput(session.project, { out, inputs: paths }, [text]));
}

async function draft(
  session: Session,
  paths: string[],
  least: number,
): Promise<string | undefined> {
  const file = paths.find((it) => /\.conf$/i.test(it));
  if (file === undefined) {
    const counts = await countPaths(session, paths);
    return counts && draftFromCorpus(counts.usages, least);
  }
  if (paths.length > 1) {
    throw UserError.at({ file, message: "draft from this file alone, or from extractions alone." });
  }
  return draftFromBrat(readTextFile(file), (line, message) =>
    session.report({ file, line, message }),
  );
}
