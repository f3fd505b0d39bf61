import type { Identity } from "../documents/identity";
import type { Tier } from "../gates/finding";
import type { Observation } from "../memory/lesson";
import type { Ruled } from "../memory/rulings";

/** One line of a reviewer's journal. */
export type Entry = Stamp & Action;

export interface Stamp {
  /** Unique, and sorting after the id of every entry that its writer had seen. */
  readonly id: string;
  /** An ISO 8601 time. */
  readonly at: string;
  readonly reviewer: string;
}

export type Action =
  | { readonly action: "decide"; readonly items: readonly Item[] }
  | ({ readonly action: "rule" } & Ruled)
  | { readonly action: "undo"; readonly target: string };

export const CHOICES = ["keep", "reject"] as const;
export type Choice = (typeof CHOICES)[number];

/** A decision on one candidate, with enough of it to teach the memory without its file. */
export interface Item extends Identity, Observation {
  readonly decision: Choice;
  /** Where the reviewer met it. These three are no part of its identity. */
  readonly file: string;
  readonly title: string;
  readonly candidate: string;
  /** What the gates said at the time. */
  readonly tier: Tier;
  readonly findings: readonly string[];
}
