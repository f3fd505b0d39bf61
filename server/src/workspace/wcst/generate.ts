import path from "node:path";
import { formatManifest, MANIFEST, sha256 } from "../../formats/wcst/manifest";
import { formatSchedule } from "../../formats/wcst/schedule";
import { formatStream } from "../../formats/wcst/stream";
import { generateSchedule, SCHEDULE_SEED } from "../../wcst/schedule";
import { simulateStudy } from "../../wcst/simulation";
import { writeRecords } from "./files";
import { fileName, foldersOf } from "./layout";

/** Writes a schedule for each repetition, and their manifest. */
export function writeSchedules(
  folder: string,
  repetitions: readonly number[],
  baseSeed: number,
): Promise<void> {
  return writeRecords(new Map(scheduleFiles(folder, repetitions, baseSeed)));
}

/** Writes a whole study folder of the simulated models. */
export function writeSimulatedStudy(folder: string, repetitions: readonly number[]): Promise<void> {
  const { streams, schedules } = foldersOf(folder);
  const files = new Map(scheduleFiles(schedules, repetitions, SCHEDULE_SEED));
  for (const { model, number, trials } of simulateStudy(repetitions)) {
    files.set(path.join(streams, model, fileName(number, "public")), formatStream(trials));
  }
  return writeRecords(files);
}

function scheduleFiles(
  folder: string,
  repetitions: readonly number[],
  baseSeed: number,
): [string, string][] {
  const entries = repetitions.map((rep) => {
    const seed = baseSeed + rep;
    const schedule = generateSchedule(seed);
    const text = formatSchedule(schedule);
    const n_blocks = schedule.at(-1)?.block ?? 0;
    return { rep, path: fileName(rep, "ground_truth"), seed, n_blocks, sha256: sha256(text), text };
  });
  return [
    ...entries.map((entry): [string, string] => [path.join(folder, entry.path), entry.text]),
    [path.join(folder, MANIFEST), formatManifest(entries)],
  ];
}
