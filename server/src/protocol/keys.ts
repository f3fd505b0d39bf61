/** The same key again within this time is held down, or struck without a look at the screen. */
const BURST_MILLISECONDS = 150;
/** A keyboard starts repeating a held key within this time. */
const REPEAT_DELAY_MILLISECONDS = 1100;
/** It then repeats at least this often. */
const REPEAT_MILLISECONDS = 100;

/** A key press that may count. */
export interface Press {
  /** How many milliseconds to wait before asking `isHeld`. */
  readonly wait: number;
  /** Whether it has turned out to be the first repeat of a held key. */
  isHeld(): boolean;
}

/**
 * Lets a key decide only what its reviewer has been shown. It drops the repeats of a held key, and
 * keys typed while the screen is changing. Editors do not say which presses are repeats, so they
 * are told by their timing.
 */
export class KeyGuard {
  #last?: { readonly key: string; readonly at: number; isRepeated: boolean };
  #changes = 0;

  /** A key that acts on what is on screen. Nothing, if it is to be dropped. */
  press(key: string, at: number): Press | undefined {
    const press = this.pressAhead(key, at);
    return this.#changes > 0 ? undefined : press;
  }

  /** A key that may come before the screen has changed, such as undo. Only its repeats are dropped. */
  pressAhead(key: string, at: number): Press | undefined {
    const before = this.#last?.key === key ? this.#last : undefined;
    const since = at - (before?.at ?? -Infinity);
    const own = (this.#last = { key, at, isRepeated: false });
    if (before && since <= REPEAT_MILLISECONDS) before.isRepeated = true;
    if (since < BURST_MILLISECONDS) return undefined;
    // The first repeat comes as late as a second press would. Only the repeat after it tells.
    const mayBeHeld = since < REPEAT_DELAY_MILLISECONDS;
    return { wait: mayBeHeld ? REPEAT_MILLISECONDS : 0, isHeld: () => mayBeHeld && own.isRepeated };
  }

  /** Drops every press from now until `change` has put its result on the screen. */
  async during<Result>(change: Promise<Result>): Promise<Result> {
    this.#changes++;
    try {
      return await change;
    } finally {
      this.#changes--;
    }
  }
}
