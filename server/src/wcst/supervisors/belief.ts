export const RULES = 3;

/**
 * A number for each hidden state, which is a rule and the age of its block, at
 * `rule * ages + age`. As chances, it is a belief. As correct choices to come, it is a plan's worth.
 */
export type PerState = Float64Array;

/** How rules come and go. `hazards[age]` is the chance of a shift; the last holds from then on. */
export class ShiftModel {
  readonly ages: number;

  constructor(private readonly hazards: readonly number[]) {
    this.ages = hazards.length;
  }

  /** The belief before the first trial. */
  start(): PerState {
    return this.blank().map((_, state) => (state % this.ages === 0 ? 1 / RULES : 0));
  }

  blank(): PerState {
    return new Float64Array(RULES * this.ages);
  }

  ruleOf(state: number): number {
    return Math.floor(state / this.ages);
  }

  chanceOf(belief: PerState, rule: number): number {
    return total(belief.subarray(rule * this.ages, (rule + 1) * this.ages));
  }

  /** The same belief with the rules renumbered, so that `first` is rule 0. */
  rotate(belief: PerState, first: number): PerState {
    return belief.map((_, state) => belief[(state + first * this.ages) % belief.length] ?? 0);
  }

  /** Bayes' rule on one bit. */
  observe(belief: PerState, tried: number, correct: boolean): PerState {
    const fits = (state: number): boolean => (this.ruleOf(state) === tried) === correct;
    // The small addend restarts the belief after a bit that the model held impossible.
    const kept = belief.map((chance, state) => (fits(state) ? chance + Number.EPSILON : 0));
    const scale = total(kept);
    return kept.map((chance) => chance / scale);
  }

  /** The belief one trial later. */
  advance(belief: PerState): PerState {
    const next = this.blank();
    this.eachTransition((from, to, chance) => {
      next[to] = (next[to] ?? 0) + chance * (belief[from] ?? 0);
    });
    return next;
  }

  /** What a plan for the next trial is worth, seen from each state of this one. */
  expect(worth: PerState): PerState {
    const earlier = this.blank();
    this.eachTransition((from, to, chance) => {
      earlier[from] = (earlier[from] ?? 0) + chance * (worth[to] ?? 0);
    });
    return earlier;
  }

  private eachTransition(visit: (from: number, to: number, chance: number) => void): void {
    for (let from = 0; from < RULES * this.ages; from++) {
      const age = from % this.ages;
      const hazard = this.hazards[age] ?? 0;
      visit(from, age + 1 < this.ages ? from + 1 : from, 1 - hazard);
      for (let step = 1; step < RULES; step++) {
        visit(from, ((this.ruleOf(from) + step) % RULES) * this.ages, hazard / (RULES - 1));
      }
    }
  }
}

function total(values: PerState): number {
  return values.reduce((sum, value) => sum + value, 0);
}
