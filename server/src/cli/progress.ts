type Progress = (activity: string, done: number) => void;

const MILLISECONDS_BETWEEN_LINES = { terminal: 100, log: 5000 };

/** A terminal gets one line that changes, and a log a line now and then. Quick work has none. */
export function showProgress(): { progress: Progress; clear: () => void } {
  const { stderr } = process;
  const interval = MILLISECONDS_BETWEEN_LINES[stderr.isTTY ? "terminal" : "log"];
  let shown = performance.now();
  const clear = (): void => {
    if (stderr.isTTY) stderr.clearLine(0);
  };
  const progress: Progress = (activity, done) => {
    if (performance.now() - shown < interval) return;
    shown = performance.now();
    clear();
    // The cursor waits at the start of the line, so that a warning writes over it.
    stderr.write(`${activity}: ${Math.floor(done * 100)}%${stderr.isTTY ? "\r" : "\n"}`);
  };
  return { progress, clear };
}
