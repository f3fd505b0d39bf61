// `learn` and then `check`, on a tenth of a corpus and on all of it. Then the editor, on all of it.
import fs from "node:fs";
import path from "node:path";
import { writeCorpus } from "./scale/corpus";
import { measureAdding, measureReopening, start, timed, type Corpus } from "./scale/editor";
import { floorOf, inScratchFolder, overread, settings, table, type Cost } from "./scale/measure";

const { bytes, workers } = settings(400);

function corpusIn(root: string, size: number): Corpus {
  const file = path.join(root, "corpus.jsonl");
  const documents = writeCorpus(file, size);
  console.log(`\n${size / 1e6} MB, ${documents} documents`);
  return { root, file, documents };
}

function measureCommands({ root, file }: Corpus): Record<string, Cost> {
  const [row, floor] = [table("× the floor"), floorOf(file)];
  const measure = (work: string, cost: Cost): Cost => {
    row(work, cost, cost.seconds / floor.seconds);
    return cost;
  };
  return {
    floor: measure("the floor", floor),
    learn: measure("learn", overread(root, "learn", file, ...workers)),
    check: measure(
      "check, after learning it",
      overread(root, "check", file, "--format=jsonl", ...workers),
    ),
  };
}

async function main() {
  const tenth = await inScratchFolder((root) => measureCommands(corpusIn(root, bytes / 10)));
  await inScratchFolder(async (root) => {
    const corpus = corpusIn(root, bytes);
    const { server, note } = await measureAdding(corpus);
    await server.stop();
    fs.rmSync(path.join(root, ".overread"), { recursive: true, force: true, maxRetries: 5 });

    for (const [work, { seconds }] of Object.entries(measureCommands(corpus))) {
      console.log(`${work}: ${(seconds / tenth[work].seconds).toFixed(1)} × a tenth`);
    }
    const listing = await start(corpus);
    note("Listing every document", await timed(listing.untilListed));
    await listing.stop();
    await measureReopening(corpus, note);
  });
}

void main();
