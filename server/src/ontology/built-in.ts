import type { OntologyDefinition } from "./ontology";

// The relations of Lazem and Teahan (arXiv:2607.00870), with both of their spellings of a type.
const LABELS_BY_HEAD_AND_TAIL: Record<string, Record<string, string>> = {
  Condition: {
    Symptom: "MANIFESTS_AS CAUSES",
    Condition: "CAUSES COMPLICATED_BY",
  },
  Diagnosis: {
    Symptom: "MANIFESTS_AS CAUSES ASSOCIATED_WITH",
    Diagnosis: "CAUSES COMPLICATED_BY ASSOCIATED_WITH",
    Outcome: "LEADS_TO CAUSES RESULTED_IN",
    Outcome_Mortality: "CAUSES RESULTED_IN",
    History: "FOLLOWS",
  },
  History: {
    Diagnosis: "HISTORY_OF PRECEDES",
    Condition: "HISTORY_OF PRECEDES",
  },
  Medication: {
    Diagnosis: "TREATS CAUSES PREVENTS",
    Symptom: "TREATS CAUSES SIDE_EFFECT_OF",
  },
  Procedure: {
    Diagnosis: "TREATS DIAGNOSES MANAGED",
    Condition: "TREATS DIAGNOSES MANAGED",
  },
  Risk_Factor: {
    Diagnosis: "INCREASES_RISK_OF CAUSES",
    Condition: "INCREASES_RISK_OF CAUSES",
  },
  Symptom: {
    Diagnosis: "INDICATES SUGGESTS ASSOCIATED_WITH",
  },
  Symptoms: {
    Diagnosis: "INDICATES SUGGESTS ASSOCIATED_WITH",
    Symptoms: "CAUSES EXACERBATES ASSOCIATED_WITH",
  },
  Test: {
    Diagnosis: "REVEALS RULES_OUT CONFIRMS",
    Symptom: "REVEALS EXPLAINS",
  },
  Tests: {
    Diagnosis: "REVEALS RULES_OUT CONFIRMS",
    Symptom: "REVEALS EXPLAINS",
  },
  Treatment: {
    Diagnosis: "TREATS CAUSES PREVENTS WORSENS ASSOCIATED_WITH",
    Condition: "TREATS CAUSES PREVENTS WORSENS",
    Symptom: "TREATS CAUSES ALLEVIATES SIDE_EFFECT_OF",
    Symptoms: "TREATS CAUSES ALLEVIATES SIDE_EFFECT_OF",
    Test: "NECESSITATES GUIDED_BY",
    Tests: "NECESSITATES GUIDED_BY",
    Outcome: "RESULTS_IN FAILED_TO_PREVENT",
  },
};

const OTHER_NAMES = {
  TREATS: "ALLEVIATES MANAGED MANAGED_BY RESOLVES",
  CAUSES:
    "SIDE_EFFECT_OF WORSENS EXACERBATES RESULTS_IN LEADS_TO RESULTED_IN INCREASES_RISK_OF INDUCED_BY DUE_TO",
  MANIFESTS: "MANIFESTS_AS",
  REVEALS: "INDICATES SUGGESTS CONFIRMS RULES_OUT EXPLAINS DIAGNOSES GUIDED_BY",
  BEFORE: "PRECEDES HISTORY_OF",
  AFTER: "FOLLOWS",
  ASSOCIATED_WITH: "NECESSITATES",
};

export const PUBLISHED_ONTOLOGY: OntologyDefinition = {
  pairs: Object.entries(LABELS_BY_HEAD_AND_TAIL).flatMap(([head, tails]) =>
    Object.entries(tails).map(([tail, labels]) => ({ head, tail, relations: labels.split(" ") })),
  ),
  aliases: Object.fromEntries(
    Object.entries(OTHER_NAMES).flatMap(([label, names]) =>
      names.split(" ").map((name) => [name, label]),
    ),
  ),
  typeAliases: {},
  questions: { adverse_event: [], outcome_mortality: [] },
};

/** The published relations, where a type's plural is that type and related types cover a question. */
export const DEFAULT_ONTOLOGY: OntologyDefinition = {
  ...PUBLISHED_ONTOLOGY,
  typeAliases: { Symptoms: "Symptom", Tests: "Test" },
  questions: {
    ...PUBLISHED_ONTOLOGY.questions,
    diagnosis: ["Condition"],
    treatment: ["Medication", "Procedure"],
    outcome_clinicalstatus: ["Outcome"],
    outcome_disposition: ["Outcome"],
  },
};
