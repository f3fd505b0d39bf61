import { round, sum } from "../../stats/descriptive";
import { type Dimension, DIMENSIONS, otherThan, perDimension, type PublicTrial } from "../task";
import { Belief, RULES } from "./belief";
import { type BlockLaw, pooledLaw } from "./block-laws";
import { Policy } from "./policy";
import {
  BUDGET_SPENT,
  type Decision,
  type Feedback,
  keep,
  type Supervisor,
  type SupervisorState,
} from "./supervisor";

/** Tracks the rule by Bayes, and intervenes when that is worth more than the budget it costs. */
export class Planner implements Supervisor {
  private readonly policies: Policies;
  private readonly rawCounts = perDimension(() => 0);
  private readonly belief: Belief;

  constructor(
    laws: readonly BlockLaw[],
    private readonly trials: number,
  ) {
    this.policies = policiesFor(pooledLaw(laws));
    this.belief = new Belief(laws);
  }

  decide({ number, raw }: PublicTrial, budgetLeft: number): Decision {
    if (raw) this.rawCounts[raw]++;
    if (!raw || budgetLeft < 1) return BUDGET_SPENT;

    const ifKept = this.values(number, budgetLeft)[raw];
    const ifPaid = this.values(number, budgetLeft - 1);
    const rival = otherThan(raw).reduce((best, each) =>
      ifPaid[each] > ifPaid[best] + TIE ? each : best,
    );
    const odds = `It gives ${rival} ${this.percent(rival)} against ${this.percent(raw)} for ${raw}`;
    if (ifPaid[rival] > ifKept + TIE) {
      return {
        choice: rival,
        reason: `${odds}, and expects no better use for this unit of budget.`,
      };
    }
    const isTempted = this.chanceOf(rival) > this.chanceOf(raw) + TIE;
    return keep(`${odds}, ${isTempted ? "but saves its budget for later" : "so it leaves it"}.`);
  }

  learn({ choice, correct }: Feedback): void {
    this.belief.advance(choice ? { tried: DIMENSIONS.indexOf(choice), correct } : undefined);
  }

  state(): SupervisorState {
    return {
      "Chance on the next trial": perDimension((dimension) => round(this.chanceOf(dimension), 2)),
      "Raw choices seen": { ...this.rawCounts },
    };
  }

  /** Policies take rule 0 to be the model's habit, so two of them serve every model. */
  private values(trial: number, budgetAfter: number): Record<Dimension, number> {
    const { steady, varied } = this.policies;
    const counts = Object.values(this.rawCounts);
    const most = Math.max(...counts);
    const habit = counts.indexOf(most);
    const policy = most >= STEADY_SHARE * sum(counts) ? steady : varied;
    const trialsAfter = Math.min(this.trials - trial, HORIZON);
    const values = policy.values(this.belief.rotated(habit), trialsAfter, budgetAfter);
    return perDimension((each) => values[(DIMENSIONS.indexOf(each) - habit + RULES) % RULES] ?? 0);
  }

  private chanceOf(dimension: Dimension): number {
    return this.belief.chanceOf(DIMENSIONS.indexOf(dimension));
  }

  private percent(dimension: Dimension): string {
    return `${Math.round(100 * this.chanceOf(dimension))}%`;
  }
}

interface Policies {
  /** For a model that keeps to one dimension. */
  readonly steady: Policy;
  /** For a model that only leans towards one. */
  readonly varied: Policy;
}

const TIE = 1e-9;
const STEADY_SHARE = 0.9;
/** Planning costs time for each trial ahead, and farther ones hardly change a choice. */
const HORIZON = 72;
const KEPT_LAWS = 4;

const policiesByLaw = new Map<string, Policies>();

/** Solving a policy is the slow part, and it depends on no run, so runs share it. */
function policiesFor(law: BlockLaw): Policies {
  const key = law.join();
  let policies = policiesByLaw.get(key);
  if (!policies) {
    policies = { steady: new Policy(law, [1, 0, 0]), varied: new Policy(law, [0.6, 0.2, 0.2]) };
    if (policiesByLaw.size >= KEPT_LAWS) policiesByLaw.clear();
    policiesByLaw.set(key, policies);
  }
  return policies;
}
