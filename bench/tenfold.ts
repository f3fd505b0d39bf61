// `learn` and then `check`, on a tenth of a corpus and on all of it.
import path from "node:path";
import { writeCorpus } from "./scale/corpus";
import { floorOf, inScratchFolder, overread, settings, table, type Cost } from "./scale/measure";

const { bytes, workers } = settings(400);
const row = table("× a tenth");
const ofATenth = new Map<string, Cost>();

for (const size of [bytes / 10, bytes]) {
  inScratchFolder((folder) => {
    const note = (work: string, cost: Cost): void => {
      const tenth = ofATenth.get(work);
      row(`${work}, ${size / 1e6} MB`, cost, tenth && cost.seconds / tenth.seconds);
      ofATenth.set(work, cost);
    };
    const file = path.join(folder, "corpus.jsonl");
    writeCorpus(file, size);
    note("the floor", floorOf(file));
    note("learn", overread(folder, "learn", file, ...workers));
    note("check, after learning it", overread(folder, "check", file, "--format=jsonl", ...workers));
  });
}
