import { mean } from "../server/src/stats/descriptive";
import { disagreements } from "./risk/annotators";
import { leaveOneCorpusOut } from "./risk/choosing";
import {
  areaOf,
  calibration,
  calibrationError,
  flagFigures,
  quantile,
  resampledAreas,
} from "./risk/figures";
import { review } from "./risk/reviewing";
import { check, foldsOf, halve, learn, loadHalves, type Halves } from "./risk/trials";

void main();

async function main() {
  const files = await loadHalves();
  console.log("Learning from the first half of each file, checking the second half");
  printHeldOut(files);
  console.log("\nThe same, on one person's entities as judged by another's (NeuroTrialNER)");
  printHeldOut([
    halve("trials-bvi", disagreements("bvi", "sed")),
    halve("trials-sed", disagreements("sed", "bvi")),
  ]);
  printFirstHalves(files);
  printReviewing(files);
  printSpeed(files);
}

function printHeldOut(files: Halves[]) {
  const corpora = files.map(({ corpus }) => corpus);
  const results = files.map(({ name, corpus, first, second }) => {
    const documents = check(second, learn(first));
    const outcomes = documents.flat();
    const areas = resampledAreas(documents, corpora.indexOf(corpus));
    const empty = areaOf(check(second, learn([])).flat());
    return { name, outcomes, area: areaOf(outcomes), areas, empty, ...flagFigures(outcomes) };
  });
  const titles = ["checked", "wrong", "AUROC", "95%", "lift", "recall", "false flags"];
  printLine("file", [...titles, "cal. error", "empty AUROC"]);
  for (const { name, outcomes, area, areas, lift, recall, falseFlags, empty } of results) {
    const wrong = mean(outcomes.map(({ positive }) => Number(positive)));
    printLine(name, [
      String(outcomes.length),
      wrong.toFixed(2),
      area.toFixed(3),
      interval(areas),
      lift.toFixed(1),
      ...[recall, falseFlags, calibrationError(outcomes), empty].map((it) => it.toFixed(3)),
    ]);
  }
  const means = (results[0]?.areas ?? []).map((_, resample) =>
    mean(results.map(({ areas }) => areas[resample] ?? NaN)),
  );
  const meanArea = mean(results.map(({ area }) => area));
  const lifts = results.map(({ lift }) => lift);
  const medianLift = quantile(lifts, 0.5).toFixed(1);
  printLine("mean, median", ["", "", meanArea.toFixed(3), interval(means), medianLift]);

  console.log();
  printLine("all together", ["checked", "mean risk", "wrong"]);
  for (const { size, risk, wrong } of calibration(results.flatMap(({ outcomes }) => outcomes))) {
    if (size > 0) printLine("", [String(size), risk.toFixed(2), wrong.toFixed(2)]);
  }
}

function printFirstHalves(files: Halves[]) {
  console.log("\nFive folds of the first halves, and constants chosen without the file's corpus");
  const folded = files.map((file) => ({ ...file, folds: foldsOf(file.first) }));
  const chosen = leaveOneCorpusOut(folded);
  const areas = folded.map(({ folds }) =>
    areaOf(folds.flatMap(({ documents, memory }) => check(documents, memory).flat())),
  );
  printLine("file", ["AUROC", "left out", "doubt", "exactDoubt", "temper"]);
  for (const [index, { area, weighing }] of chosen.entries()) {
    const constants = [weighing.doubt, weighing.exactDoubt, weighing.temper].map(String);
    const figures = [areas[index] ?? NaN, area].map((it) => it.toFixed(3));
    printLine(files[index]?.name ?? "", [...figures, ...constants]);
  }
  const means = [areas, chosen.map(({ area }) => area)].map((it) => mean(it).toFixed(3));
  printLine("mean", means);
}

function printReviewing(files: Halves[]) {
  console.log(
    "\nAUROC and false flags within the first halves, after a reviewer's decisions alone",
  );
  const stops = [0, 10, 40, 80];
  printLine("file", stops.map(String));
  for (const { name, first } of files) {
    const cells = Array.from(review(first, stops), (outcomes) =>
      [areaOf(outcomes), flagFigures(outcomes).falseFlags].map((it) => it.toFixed(2)).join(", "),
    );
    printLine(name, cells);
  }
}

function printSpeed(files: Halves[]) {
  const learned = files.map(({ first, second }) => ({ second, memory: learn(first) }));
  const began = process.cpuUsage();
  const checked = learned.flatMap(({ second, memory }) => check(second, memory).flat()).length;
  const perSecond = checked / (process.cpuUsage(began).user / 1e6);
  const rounded = (100 * Math.round(perSecond / 100)).toLocaleString("en-US");
  console.log(`\n${rounded} candidates checked a second of processor time, with every signal`);
}

function interval(resampled: number[]) {
  return [0.025, 0.975].map((share) => quantile(resampled, share).toFixed(3)).join("–");
}

function printLine(name: string, cells: string[]) {
  console.log(name.padEnd(21) + cells.map((cell) => cell.padStart(13)).join(""));
}
