import { withoutText } from "../located";
import { forEachChange, type Comparison } from "./comparison";
import type { SourceReport } from "./source";

/** How good a model's extractions are. Scripts depend on these fields: add, and never rename. */
export interface ModelReport {
  readonly at: string;
  /** Whether it holds words or ids from patients' records. */
  readonly hasText: boolean;
  readonly sources: readonly SourceReport[];
  readonly comparison: Comparison | null;
}

export function withoutPatientText({ at, sources, comparison }: ModelReport): ModelReport {
  return {
    at,
    hasText: false,
    sources: sources.map((source) => ({
      ...source,
      patterns: source.patterns.map((it) => ({
        ...it,
        text: undefined,
        examples: it.examples.map(withoutText),
      })),
    })),
    comparison: comparison && {
      ...comparison,
      examples: forEachChange((change) => comparison.examples[change].map(withoutText)),
    },
  };
}
