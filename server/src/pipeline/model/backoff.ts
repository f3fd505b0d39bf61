const BACK_OFF = { first: 500, longest: 30_000 };

/** A server that asks for more than this has a quota, and the run is better stopped. */
export const LONGEST_WAIT = 15 * 60_000;

/** Milliseconds to wait after so many failures. `jitter` is from 0 to 1. */
export function backOff(failures: number, jitter: number): number {
  return Math.min(BACK_OFF.first * 2 ** (failures - 1), BACK_OFF.longest) * (1 - jitter / 4);
}

/** The milliseconds that a `Retry-After` header asks for, in seconds or by a date. */
export function waitAskedBy(header: string | undefined, now: number): number | undefined {
  if (!header?.trim()) return undefined;
  const wait = Number.isNaN(Number(header)) ? Date.parse(header) - now : Number(header) * 1000;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}
