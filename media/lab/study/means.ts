import { dot, type PlotOptions, ruleY } from "@observablehq/plot";
import type { Group, PlottedMeasure } from "../../../server/src/protocol/lab-views";
import { ACCENT, type FigureContext, intervalText, metricName, opening } from "./points";
import { labelParts, layOut, X_AXIS } from "./rows";

const SPREAD = 10;
const GOLDEN_RATIO = 0.618;

/** A measure by model and condition: every run, and their mean with its interval. */
export function meansPlot(
  groups: readonly Group[],
  metric: PlottedMeasure,
  { open, label }: FigureContext,
  width: number,
): PlotOptions {
  const items = groups.map((group) => ({
    ...group,
    ...group.estimates[metric],
    label: labelParts(label(group.supervisor)),
  }));
  const { rows, options, labels } = layOut(items, width);
  const runs = rows.flatMap(({ model, supervisor, runs, y }) =>
    runs.map(({ repetition, [metric]: x }) => ({
      model,
      supervisor,
      repetition,
      x,
      y: y + SPREAD * (((repetition * GOLDEN_RATIO) % 1) - 0.5),
    })),
  );
  return {
    ...options,
    x: { label: metricName(metric), grid: true, nice: true, ...X_AXIS },
    marks: [
      labels,
      dot(runs, {
        x: "x",
        y: "y",
        r: 1.8,
        fill: ACCENT,
        fillOpacity: 0.22,
        title: runs.map(({ repetition, x }) => `Repetition ${repetition}: ${Number(x.toFixed(3))}`),
        render: opening(runs, open, false),
      }),
      ruleY(rows, { x1: "low", x2: "high", y: "y", strokeWidth: 1.3, marker: "tick" }),
      dot(rows, {
        x: "mean",
        y: "y",
        r: 3,
        fill: "currentColor",
        title: rows.map((row) => `${label(row.supervisor)} on ${row.model}: ${intervalText(row)}`),
        render: opening(rows, ({ model, supervisor, typical }) =>
          open({ model, supervisor, repetition: typical }),
        ),
      }),
    ],
  };
}
