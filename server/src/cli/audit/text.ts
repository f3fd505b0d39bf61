import type { AuditReport, CategoryMeasure, Suggestion } from "../../audit/report";
import {
  describeBudget,
  describeOutcome,
  describeSpotChecks,
  describeTotals,
  GLOSSARY,
  healthOf,
  INTRODUCTIONS,
  NO_VERDICTS,
  whole,
} from "../../audit/wording";
import { paragraph, section } from "../layout";
import { budgetTable, channelTable, comparisonTable, signalTable } from "./tables";

/** How much is listed without --all. */
const LISTED = { categories: 4, suggestions: 5 };

/** The audit for a terminal of 100 columns. */
export function describeAudit(report: AuditReport, all: boolean): string {
  const { totals, policy, budget, spotChecks } = report;
  const notes = report.notes.flatMap((note) => paragraph(note, "- "));

  const choose = (categories: readonly CategoryMeasure[]): readonly CategoryMeasure[] =>
    all ? categories : categories.filter(isClear).slice(0, LISTED.categories);
  const reviewed = spotChecks
    ? section(
        "Spot checks",
        paragraph(describeSpotChecks(spotChecks)),
        signalTable(spotChecks.signals, choose),
      )
    : [];
  if (totals.verdicts === 0)
    return `${[...(spotChecks ? reviewed : paragraph(NO_VERDICTS)), ...notes].join("\n")}\n`;
  const isCut = policy.signals.some((it) => choose(it.categories).length < it.categories.length);
  const warnings = healthOf(report).flatMap((warning) => paragraph(warning, "! "));
  const lines = [
    ...section(
      `Audit of the ${policy.name} policy`,
      paragraph(`${describeTotals(totals)} ${INTRODUCTIONS.replay}`),
      paragraph(describeOutcome(policy.performance)),
      notes,
    ),
    ...section("Health", warnings.length > 0 ? warnings : ["No warnings."], channelTable(report)),
    ...section(
      "Signals",
      signalTable(policy.signals, choose),
      isCut
        ? ["Only the busiest categories with a clear result are listed. For all, use --all."]
        : [],
      policy.silent.length > 0 ? paragraph(`Never fired: ${policy.silent.join(", ")}.`) : [],
    ),
    ...section(
      "Suggested edits",
      ...suggestionBlocks(report.suggestions, all ? Infinity : LISTED.suggestions),
    ),
    ...reviewed,
    ...section("Policies and switches", paragraph(INTRODUCTIONS.switches), comparisonTable(report)),
    ...section(
      "The five question signals",
      signalTable(report.questionSignals, (categories) => (all ? categories : [])),
      report.questionWarnings.flatMap(({ message }) => paragraph(message, "! ")),
    ),
    ...(budget.errors > 0
      ? section("Review budget", paragraph(describeBudget(budget)), budgetTable(budget))
      : []),
    ...section(
      "How to read this",
      Object.entries(GLOSSARY).flatMap(([term, meaning]) => paragraph(meaning, term.padEnd(12))),
    ),
  ];
  return lines.join("\n");
}

function isClear({ lift }: CategoryMeasure): boolean {
  return lift !== null && lift.judgement !== "too-few";
}

function suggestionBlocks(suggestions: readonly Suggestion[], limit: number): string[][] {
  if (suggestions.length === 0) return [];
  const hidden = suggestions.length - limit;
  return [
    paragraph(
      'Nothing has been changed. To take one, put its line under "signals" in overread.json. To take several for one signal, put all their names in its "for".',
    ),
    ...suggestions
      .slice(0, limit)
      .map(({ message, edit }) => [...paragraph(message, "- "), `    ${edit}`]),
    hidden > 0 ? [`${whole(hidden)} more: use --all.`] : [],
  ];
}
