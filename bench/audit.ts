import { ORDERS } from "../server/src/audit/report";
import { describeAuroc, describeLift, percent } from "../server/src/audit/wording";
import { measurePublishedCounts } from "../test/audit/published";
import { audit } from "../test/audit/support";
import { modelOutputFiles, readDocuments } from "../test/support/corpora";
import { dataPath } from "../test/support/data";

async function main() {
  const { all, withType } = measurePublishedCounts();
  console.log("Lift of the coverage gate, from the counts published by Lazem and Teahan");
  printLift("all eleven categories", all.lift);
  printLift("the nine with an entity type", withType.lift);
  printLift("all eleven, stratified", all.stratified);

  const results = [];
  for (const file of modelOutputFiles()) {
    const documents = await readDocuments(dataPath("llm-output", file));
    const began = performance.now();
    const report = audit(documents);
    results.push({ name: file.replace(".jsonl", ""), report, ms: performance.now() - began });
  }

  console.log("\nEach file replayed from an empty memory");
  printLine("file", ["policy", "coverage", "recall", "AUROC"], ["lift", "stratified"]);
  for (const { name, report } of results) {
    for (const { name: policy, performance: it } of [report.policy, report.alternative]) {
      const shares = [percent(it.coverage), percent(it.recall), describeAuroc(it.auroc)];
      printLine(name, [policy, ...shares], [it.lift, it.stratified].map(describeLift));
    }
  }

  console.log("\nShare of the errors found by a reviewer who sees a quarter of the candidates");
  printLine("file", [...ORDERS, "at best", "errors", "of"]);
  for (const { name, report } of results) {
    const { found, seen, errors, candidates } = report.budget;
    const counts = [...ORDERS.map((it) => found[it].at(-1)), Math.min(errors, seen.at(-1))];
    printLine(name, [...counts.map((it) => percent(it / errors)), errors, candidates]);
  }

  const verdicts = results.reduce((total, it) => total + it.report.totals.verdicts, 0);
  const seconds = results.reduce((total, it) => total + it.ms, 0) / 1000;
  console.log(`\n${verdicts.toLocaleString("en")} verdicts audited in ${seconds.toFixed(1)} s`);
}

function printLift(name, { value, low, high }) {
  console.log(`${name.padEnd(30)}${value.toFixed(4)} [${low.toFixed(3)}, ${high.toFixed(3)}]`);
}

function printLine(name, narrow, wide = []) {
  const cells = [...narrow.map((it) => `${it}`.padStart(9)), ...wide.map((it) => it.padStart(19))];
  console.log(name.padEnd(22) + cells.join(""));
}

main();
