// One narrative of a million characters with 10,000 candidates, in the corpus's proportions.
import fs from "node:fs";
import path from "node:path";
import { Random } from "../server/src/stats/random";
import { recordOf } from "./scale/corpus";
import { inScratchFolder, overread, table } from "./scale/measure";

const SHAPE = { characters: 1e6, entities: 4600, relations: 4200, questions: 1200 };

void inScratchFolder((folder) => {
  const record = recordOf(new Random(1), "long", SHAPE, false);
  fs.writeFileSync(path.join(folder, "long.jsonl"), `${JSON.stringify(record)}\n`);
  const row = table("");
  row("starting the program, and no more", overread(folder, "--version"));
  row("check", overread(folder, "check", "long.jsonl", "--format", "jsonl"));
  row("check as text", overread(folder, "check", "long.jsonl"));
});
