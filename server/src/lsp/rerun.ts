/** Runs some work on request. A request that comes meanwhile lets it finish, and then runs it again. */
export class Rerun {
  #isRunning = false;
  #isOutdated = false;

  /** The work's failures are for others to report. */
  constructor(private readonly work: () => Promise<void>) {}

  get isRunning(): boolean {
    return this.#isRunning;
  }

  get isOutdated(): boolean {
    return this.#isOutdated;
  }

  request(): void {
    this.#isOutdated = true;
    if (!this.#isRunning) void this.#run();
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    while (this.#isOutdated) {
      this.#isOutdated = false;
      await this.work().catch(() => undefined);
    }
    this.#isRunning = false;
  }
}
