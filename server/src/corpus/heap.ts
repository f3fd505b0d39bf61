import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** Left to itself, each thread's heap grows to four times what it holds before it is swept. */
export function limitHeapGrowth(percent: number): void {
  setFlagsFromString(`--heap-growing-percent=${percent}`);
}

export function collectGarbage(): void {
  setFlagsFromString("--expose-gc");
  (runInNewContext("gc") as () => void)();
}
