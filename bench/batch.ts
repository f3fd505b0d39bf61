// `check` and `learn` on a generated corpus, against the floor. docs/figures.md has the method.
import path from "node:path";
import { writeCorpus } from "./scale/corpus";
import { floorOf, inScratchFolder, overread, settings, table } from "./scale/measure";

const { bytes, workers } = settings(200);

/** Without `context`, a fifth of the bytes hold about as many records. */
const CORPORA = [
  { name: "with context", context: true, size: bytes },
  { name: "without context", context: false, size: bytes / 5 },
];

const CHECK = ["check", "corpus.jsonl", "--format", "jsonl"];
const STEPS = {
  "check, empty memory": CHECK,
  learn: ["learn", "corpus.jsonl"],
  "check, after learning it": CHECK,
  "check as text, after learning it": ["check", "corpus.jsonl"],
};

async function main() {
  for (const { name, context, size } of CORPORA) {
    await inScratchFolder((folder) => {
      const file = path.join(folder, "corpus.jsonl");
      const records = writeCorpus(file, size, { context });
      console.log(`${size / 1e6} MB, ${records} records ${name}`);
      const row = table("× the floor");
      const floor = floorOf(file);
      row("the floor", floor, 1);
      for (const [work, args] of Object.entries(STEPS)) {
        const cost = overread(folder, ...args, ...workers);
        row(work, cost, cost.seconds / floor.seconds);
      }
      console.log();
    });
  }
}

void main();
