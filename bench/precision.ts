import { modelOutputFiles, readDocuments } from "../test/support/corpora";
import { dataPath } from "../test/support/data";
import { budgetFor, coverageOf, gateInTurn } from "../test/support/simulated-review";

const RUNS = 400;

async function main() {
  console.log(
    `The interval for precision over ${RUNS} simulated reviews, with one spot check in ten`,
  );
  const rows = {};
  for (const name of modelOutputFiles()) {
    const corpus = gateInTurn(await readDocuments(dataPath("llm-output", name)));
    const budget = budgetFor(corpus);
    const figures = Object.entries(coverageOf(corpus, RUNS, { budget }));
    rows[name] = {
      budget,
      ...Object.fromEntries(figures.map(([key, it]) => [key, Number(it.toFixed(3))])),
    };
  }
  console.table(rows);
}

void main();
