import { keepClues } from "./clues";
import { Counts } from "./counts";
import { weightOf, type LearningRules, type Lesson } from "./lesson";
import { repeatedPatternsOf, type Pattern } from "./patterns";
import type { Ruling } from "./rulings";
import { Tallies } from "./tallies";

/** Pruning sorts the whole table, so it makes room for many patterns at once. */
const PATTERNS = { most: 400_000, afterPruning: 300_000 };

/** Source-weighted passes and fails for each pattern. They add up in any order, and never decay. */
export class CountMemory {
  readonly model = "counts";

  constructor(
    readonly rules: LearningRules,
    readonly tallies = new Tallies(),
    readonly patterns = new Counts(),
    /** The share of `patterns` that reviewers taught. */
    readonly reviewed = new Counts(),
    readonly rulings = new Map<Pattern, Ruling>(),
  ) {}

  /** With -1, takes the lesson out again. */
  learn(lesson: Lesson, times: 1 | -1 = 1): void {
    this.#count(lesson, times);
  }

  forget(pattern: Pattern): void {
    for (const counts of [this.patterns, this.reviewed]) {
      const { passes, fails } = counts.get(pattern);
      counts.add(pattern, { passes: -passes, fails: -fails });
    }
  }

  /**
   * Drops the rarest patterns if there are too many, and says how many went. Those that a reviewer
   * touched stay: in the files, or as `decided` lists them.
   */
  prune(decided: () => Iterable<Pattern> = () => []): number {
    if (this.patterns.size <= PATTERNS.most) return 0;
    const kept = new Set(decided());
    return this.patterns.prune(
      PATTERNS.afterPruning,
      (it) => kept.has(it) || this.reviewed.has(it),
    );
  }

  /** A layer that can learn more, and leave this memory as it is. */
  fork(): CountMemory {
    const [patterns, reviewed] = [new Counts(this.patterns), new Counts(this.reviewed)];
    return new CountMemory(
      this.rules,
      this.tallies.fork(),
      patterns,
      reviewed,
      new Map(this.rulings),
    );
  }

  /** The memory as it would be had it never learned these lessons. */
  without(lessons: readonly Lesson[]): CountMemory {
    if (lessons.length === 0) return this;
    const memory = this.fork();
    for (const lesson of lessons) {
      // Lessons are taken out so that their own candidates can be weighed.
      keepClues(lesson.observation);
      memory.#count(lesson, -1);
    }
    return memory;
  }

  #count(lesson: Lesson, times: number): void {
    const { observation, verdict, source } = lesson;
    const weight = times * weightOf(lesson, this.rules);
    const count = {
      passes: verdict === "pass" ? weight : 0,
      fails: { pass: 0, soft: weight / 2, fail: weight }[verdict],
    };
    this.tallies.learn(lesson, times);
    const patterns = repeatedPatternsOf(observation, this.rules);
    this.patterns.addToEach(patterns, count);
    if (source === "reviewer") this.reviewed.addToEach(patterns, count);
  }
}
