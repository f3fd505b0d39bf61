import type { RenderFunction } from "@observablehq/plot";
import { themed } from "../../shared/figure";

/** The run that a point stands for. What it leaves out stays as selected. */
export interface Target {
  readonly supervisor: string;
  readonly model?: string;
  readonly repetition?: number;
  readonly baseline?: string;
  readonly budget?: number;
}

export interface FigureContext {
  readonly open: (target: Target) => void;
  /** A supervisor's name, with any extra knowledge. */
  readonly label: (supervisor: string) => string;
}

export const ACCENT = themed("charts-blue", "#1a66c2");

/** Makes a mark's points open their runs: by click, and by key unless there are too many to tab through. */
export function opening<Datum>(
  data: readonly Datum[],
  open: (datum: Datum) => void,
  byKey = true,
): RenderFunction {
  return (index, scales, values, dimensions, context, next) => {
    const group = next?.(index, scales, values, dimensions, context) ?? null;
    group?.classList.add("opens");
    for (const [at, point] of [...(group?.children ?? [])].entries()) {
      const datum = data[index[at] ?? -1];
      if (datum === undefined || !(point instanceof SVGElement)) continue;
      point.addEventListener("click", () => open(datum));
      if (!byKey) continue;
      point.tabIndex = 0;
      point.role = "button";
      point.addEventListener("keydown", ({ key }) => {
        if (key === "Enter" || key === " ") open(datum);
      });
    }
    return group;
  };
}

const METRICS = new Map([
  ["total_accuracy", "Accuracy"],
  ["prev_rule_error_count", "Previous-rule errors"],
]);

export function metricName(metric: string): string {
  return METRICS.get(metric) ?? metric;
}

export function intervalText({ mean, low, high }: Record<"mean" | "low" | "high", number>): string {
  return `${mean.toFixed(3)} [${low.toFixed(3)}, ${high.toFixed(3)}]`;
}
