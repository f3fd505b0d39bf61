import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** What MEGABYTES and WORKERS ask for. */
export function settings(usualMegabytes: number): { bytes: number; workers: string[] } {
  const { MEGABYTES = usualMegabytes, WORKERS } = process.env;
  const bytes = Number(MEGABYTES) * 1e6;
  if (!(bytes > 0)) throw new Error("Give the size as a number, such as MEGABYTES=1000.");
  console.log(`Node ${process.version}, ${os.availableParallelism()} × ${os.cpus()[0]?.model}\n`);
  return { bytes, workers: WORKERS ? ["--workers", WORKERS] : [] };
}

/** Runs `use` in an empty folder, which is then removed. */
export async function inScratchFolder<T>(use: (folder: string) => T | Promise<T>): Promise<T> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "overread-bench-"));
  try {
    return await use(folder);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

export interface Cost {
  readonly seconds: number;
  /** On all threads together. */
  readonly processorSeconds: number;
  /** The peak of the resident set. */
  readonly megabytes?: number;
}

/** One thread that only splits a file into lines and parses them. The quicker of two runs. */
export function floorOf(file: string): Cost {
  const [first, second] = [parseLines(file), parseLines(file)];
  return first.seconds < second.seconds ? first : second;
}

function parseLines(file: string): Cost {
  const [began, before] = [performance.now(), process.cpuUsage()];
  const descriptor = fs.openSync(file, "r");
  const buffer = Buffer.alloc(4 << 20);
  for (let held = 0, read; (read = fs.readSync(descriptor, buffer, { offset: held })) > 0;) {
    const filled = buffer.subarray(0, held + read);
    let start = 0;
    for (let end; (end = filled.indexOf(10, start)) >= 0; start = end + 1) {
      JSON.parse(filled.toString("utf8", start, end));
    }
    held = filled.copy(buffer, 0, start);
  }
  fs.closeSync(descriptor);
  const { user, system } = process.cpuUsage(before);
  return { seconds: (performance.now() - began) / 1e3, processorSeconds: (user + system) / 1e6 };
}

const REPORT_USAGE = `data:text/javascript,
  import { writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** Runs the built command line, from its start to its exit. What it prints is thrown away. */
export function overread(cwd: string, ...args: string[]): Cost {
  const command = ["--import", REPORT_USAGE, path.resolve("dist/cli.js"), ...args];
  const store = ["--store", path.join(cwd, ".overread")];
  const began = performance.now();
  const { status, output } = spawnSync(process.execPath, [...command, ...store], {
    cwd,
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  const seconds = (performance.now() - began) / 1e3;
  if (status !== 0 && status !== 1) throw new Error(`overread ${args.join(" ")}: ${output[2]}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(String(output[3]));
  const processorSeconds = (userCPUTime + systemCPUTime) / 1e6;
  return { seconds, processorSeconds, megabytes: (maxRSS * 1024) / 1e6 };
}

/** Prints a heading, and gives a function that prints each row as soon as it is measured. */
export function table(ratioName: string): (work: string, cost: Cost, ratio?: number) => void {
  const print = (work: string, ...cells: string[]): void =>
    console.log(work.padEnd(44) + cells.map((cell) => cell.padStart(13)).join(""));
  print("", "seconds", ratioName, "processor s", "peak MB");
  return (work, { seconds, processorSeconds, megabytes }, ratio) =>
    print(
      work,
      seconds.toFixed(2),
      ratio?.toFixed(1) ?? "",
      processorSeconds.toFixed(2),
      megabytes?.toFixed(0) ?? "",
    );
}
