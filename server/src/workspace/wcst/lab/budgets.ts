import type { LabQuery } from "../../../protocol/lab";
import type { BudgetPoint } from "../../../protocol/lab-views";
import { count, mean } from "../../../stats/descriptive";
import { findSupervisor } from "../../../wcst/settings";
import { type Materials, resolveSetup } from "./materials";

const BUDGETS = [0, 3, 6, 9, 12, 18, 36];

/** Accuracy against budget. A supervisor that fails has no points: the study view says why. */
export async function budgetCurves(
  materials: Materials,
  query: LabQuery & { kind: "budgets" },
): Promise<BudgetPoint[]> {
  const { settings } = resolveSetup(materials, query.setup);
  const budgets = [...new Set([...BUDGETS, settings.budget])].sort((a, b) => a - b);
  const points: BudgetPoint[] = [];
  for (const supervisor of query.supervisors) {
    const runner = findSupervisor(materials.roster, supervisor);
    for (const budget of budgets) {
      const { runs, failure } = await runner.replay(materials.repetitions, { ...settings, budget });
      if (failure) break;
      const accuracies = runs.map(
        ({ steps }) => count(steps, ({ correct }) => correct) / steps.length,
      );
      points.push({ supervisor, budget, accuracy: mean(accuracies) });
    }
  }
  return points;
}
