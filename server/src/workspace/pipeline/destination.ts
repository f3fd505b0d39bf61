import fs from "node:fs";
import { sha256Of } from "../checksum";
import { refusal, refuseReserved } from "../output";
import type { Project } from "../project";
import type { CallLog } from "./call-log";

/** A run's output. It grows under another name, and gets its own only when it is whole. */
export class Destination {
  readonly #partial: string;

  /** `job` is a hash of what was asked for. */
  constructor(
    private readonly out: string,
    private readonly job: string,
    private readonly log: CallLog,
  ) {
    this.#partial = `${out}.partial`;
  }

  /** Only what the same job wrote, and nobody has changed since, may be replaced. */
  async claim(project: Project): Promise<void> {
    refuseReserved(project, this.out);
    if (fs.existsSync(this.out)) {
      const sum = await sha256Of(this.out);
      const writers = this.log.outputs.filter(({ sha256 }) => sha256 === sum);
      if (writers.length === 0) throw refusal(this.out, "this exists, and is not as a run left it");
      if (!writers.some(({ job }) => job === this.job)) {
        throw refusal(
          this.out,
          "this is the output of a run on other inputs, or with another generator",
        );
      }
    }
    fs.rmSync(this.#partial, { force: true });
  }

  write(line: string): void {
    fs.appendFileSync(this.#partial, line);
  }

  async finish(): Promise<void> {
    fs.appendFileSync(this.#partial, "", { flush: true });
    // Recorded first, so that a kill between the two steps leaves an output that is known.
    this.log.append({ job: this.job, sha256: (await sha256Of(this.#partial)) ?? "" });
    fs.renameSync(this.#partial, this.out);
  }
}
