import { dot, line, type PlotOptions, text } from "@observablehq/plot";
import type { BudgetPoint } from "../../../server/src/protocol/lab-views";
import { themed } from "../../shared/figure";
import { ACCENT, type FigureContext, opening } from "./points";

const COLORS = [
  ACCENT,
  themed("charts-green", "#388a34"),
  themed("charts-purple", "#652d90"),
  themed("charts-red", "#e51400"),
  themed("charts-yellow", "#bf8803"),
];
const SYMBOLS = ["circle", "square", "triangle", "diamond", "star", "cross", "wye"];
const KEY_LINE = 15;

/** A line for each supervisor. Its key is drawn inside the plot, so that a saved figure has it. */
export function budgetsPlot(
  points: readonly BudgetPoint[],
  { open, label }: FigureContext,
): PlotOptions {
  const names = [...new Set(points.map(({ supervisor }) => supervisor))];
  const marginTop = names.length * KEY_LINE + 38;
  const at = { x: "budget", y: "accuracy" };
  const key = names.flatMap((name, index) => {
    const place = { frameAnchor: "top-left", dy: (index + 1) * KEY_LINE - marginTop } as const;
    return [
      dot([name], { ...place, dx: -30, r: 4, fill: [name], symbol: [name] }),
      text([label(name)], { ...place, dx: -20, lineAnchor: "middle" }),
    ];
  });
  return {
    height: marginTop + 240,
    marginTop,
    marginBottom: 36,
    x: {
      label: "Budget of interventions",
      ticks: [...new Set(points.map(({ budget }) => budget))],
    },
    y: { label: null, grid: true, nice: true },
    color: { domain: names, range: COLORS },
    symbol: { domain: names, range: SYMBOLS },
    marks: [
      key,
      text(["↑ Accuracy"], { frameAnchor: "top-left", dx: -38, dy: -18 }),
      line(points, { ...at, stroke: "supervisor" }),
      dot(points, {
        ...at,
        r: 4,
        fill: "supervisor",
        symbol: "supervisor",
        title: points.map(
          ({ supervisor, budget, accuracy }) =>
            `${label(supervisor)} on a budget of ${budget}: ${accuracy.toFixed(3)}`,
        ),
        render: opening(points, open),
      }),
    ],
  };
}
