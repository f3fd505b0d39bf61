import path from "node:path";
import type { Report } from "../formats/record";
import { Tally, type Count } from "../formats/tally";

/** What some files hold besides candidates, for one notice at the end of a scan. */
export class Skipped {
  readonly #tally = new Tally();
  readonly #files = new Set<string>();

  in(file: string): Count {
    return (noun, amount = 1) => {
      if (amount > 0) this.#files.add(file);
      this.#tally.add(noun, amount);
    };
  }

  tell(report: Report): void {
    if (this.#files.size === 0) return;
    const message = `not candidates, so not checked: ${this.#tally.list().join(", ")}.`;
    report({ file: [...this.#files].reduce(commonPath), message, isNotice: true });
  }
}

function commonPath(a: string, b: string): string {
  const isOutside = path.relative(a, b).split(path.sep)[0] === "..";
  return isOutside ? commonPath(path.join(a, ".."), b) : a;
}
