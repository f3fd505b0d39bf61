import { isatty } from "node:tty";
import { createColors } from "picocolors";

/**
 * Colour is for a terminal, or for those who ask. picocolors alone would also colour a pipe or a
 * file on Windows, and wherever `CI` is set.
 */
function wantsColor({ env, stdout }: NodeJS.Process): boolean {
  if (env.NO_COLOR) return false;
  if (env.FORCE_COLOR) return !["0", "false"].includes(env.FORCE_COLOR);
  return isatty(stdout.fd) && stdout.hasColors();
}

export const colors = createColors(wantsColor(process));
