import { round, sum } from "../../stats/descriptive";
import { type Dimension, DIMENSIONS, otherThan, perDimension, type PublicTrial } from "../task";
import { type PerState, RULES, ShiftModel } from "./belief";
import { type Parameters, real, whole } from "./parameters";
import { Policy } from "./policy";
import {
  BUDGET_SPENT,
  type Decision,
  type Feedback,
  keep,
  type Supervisor,
  type SupervisorState,
} from "./supervisor";

export const PLANNER_PARAMETERS = {
  shiftChance: real("Chance of a shift on any trial", 0.15, 0.01, 0.9),
};

export const PRIOR_PARAMETERS = {
  shortest: whole("Shortest usual block", 5, 1, 20),
  longest: whole("Longest usual block", 7, 1, 20),
  surprise: real("Chance of an early or late shift", 0.01, 0.001, 0.5),
};

/** The chance of a shift at each age of a block, when every usual length is as likely. */
export function blockHazards(parameters: Parameters<typeof PRIOR_PARAMETERS>): number[] {
  const { surprise } = parameters;
  const shortest = Math.min(parameters.shortest, parameters.longest);
  const longest = Math.max(parameters.shortest, parameters.longest);
  return Array.from({ length: longest }, (_, age) =>
    age + 1 < shortest ? surprise : Math.min(1 - surprise, 1 / (longest - age)),
  );
}

/** Tracks the rule by Bayes, and intervenes when that is worth more than the budget it costs. */
export class Planner implements Supervisor {
  private readonly knowledge: Knowledge;
  private readonly rawCounts = perDimension(() => 0);
  private belief: PerState;

  constructor(
    hazards: readonly number[],
    private readonly trials: number,
  ) {
    this.knowledge = knowledgeOf(hazards);
    this.belief = this.knowledge.model.start();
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
    const { model } = this.knowledge;
    if (choice) this.belief = model.observe(this.belief, DIMENSIONS.indexOf(choice), correct);
    this.belief = model.advance(this.belief);
  }

  state(): SupervisorState {
    return {
      "Chance on the next trial": perDimension((dimension) => round(this.chanceOf(dimension), 2)),
      "Raw choices seen": { ...this.rawCounts },
    };
  }

  /** Policies take rule 0 to be the model's habit, so two of them serve every model. */
  private values(trial: number, budgetAfter: number): Record<Dimension, number> {
    const { model, steady, varied } = this.knowledge;
    const counts = Object.values(this.rawCounts);
    const most = Math.max(...counts);
    const habit = counts.indexOf(most);
    const policy = most >= STEADY_SHARE * sum(counts) ? steady : varied;
    const trialsAfter = Math.min(this.trials - trial, HORIZON);
    const values = policy.values(model.rotate(this.belief, habit), trialsAfter, budgetAfter);
    return perDimension((each) => values[(DIMENSIONS.indexOf(each) - habit + RULES) % RULES] ?? 0);
  }

  private chanceOf(dimension: Dimension): number {
    return this.knowledge.model.chanceOf(this.belief, DIMENSIONS.indexOf(dimension));
  }

  private percent(dimension: Dimension): string {
    return `${Math.round(100 * this.chanceOf(dimension))}%`;
  }
}

interface Knowledge {
  readonly model: ShiftModel;
  /** For a model that keeps to one dimension. */
  readonly steady: Policy;
  /** For a model that only leans towards one. */
  readonly varied: Policy;
}

const TIE = 1e-9;
const STEADY_SHARE = 0.9;
/** Planning costs time for each trial ahead, and farther ones hardly change a choice. */
const HORIZON = 72;
const KEPT_KNOWLEDGE = 4;

const knowledgeByHazards = new Map<string, Knowledge>();

/** Solving a policy is the slow part, and it depends on no run, so runs share it. */
function knowledgeOf(hazards: readonly number[]): Knowledge {
  const key = hazards.join();
  let knowledge = knowledgeByHazards.get(key);
  if (!knowledge) {
    const model = new ShiftModel(hazards);
    const [steady, varied] = [new Policy(model, [1, 0, 0]), new Policy(model, [0.6, 0.2, 0.2])];
    knowledge = { model, steady, varied };
    if (knowledgeByHazards.size >= KEPT_KNOWLEDGE) knowledgeByHazards.clear();
    knowledgeByHazards.set(key, knowledge);
  }
  return knowledge;
}
