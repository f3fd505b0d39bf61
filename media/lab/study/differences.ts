import { dot, type PlotOptions, ruleX, ruleY } from "@observablehq/plot";
import type { Comparison } from "../../../server/src/protocol/lab-views";
import { ACCENT, type FigureContext, intervalText, metricName, opening } from "./points";
import { labelParts, layOut, X_AXIS } from "./rows";

/** Paired differences in one metric. A pair that is tested twice is drawn once, as first tested. */
export function differencesPlot(
  comparisons: readonly Comparison[],
  metric: string,
  { open, label }: FigureContext,
  width: number,
): PlotOptions {
  const pairOf = ({ model, supervisor, baseline }: Comparison): string =>
    `${supervisor} − ${baseline} on ${model}`;
  const own = comparisons.filter((each) => each.metric === metric);
  const items = own.flatMap((each) => {
    const { estimate, supervisor, baseline } = each;
    if (!estimate || own.find((other) => pairOf(other) === pairOf(each)) !== each) return [];
    return {
      ...each,
      ...estimate,
      label: [...labelParts(label(supervisor)), ...labelParts(`− ${label(baseline)}`)],
    };
  });
  const { rows, options, labels } = layOut(items, width);
  return {
    ...options,
    x: {
      label: `Difference in ${metricName(metric).toLowerCase()}`,
      grid: true,
      nice: true,
      ...X_AXIS,
    },
    marks: [
      labels,
      ruleX([0], { strokeOpacity: 0.6 }),
      ruleY(rows, {
        x1: "low",
        x2: "high",
        y: "y",
        stroke: ACCENT,
        strokeWidth: 1.3,
        marker: "tick",
      }),
      dot(rows, {
        x: "mean",
        y: "y",
        r: 3,
        fill: "currentColor",
        title: rows.map((row) => `${pairOf(row)}: ${intervalText(row)}`),
        render: opening(rows, ({ model, supervisor, baseline, typical }) =>
          open({ model, supervisor, baseline, repetition: typical }),
        ),
      }),
    ],
  };
}
