import type { LabSelection, ToLabPanel } from "../../server/src/protocol/lab";
import type { Catalogue, SupervisorView } from "../../server/src/protocol/lab-views";

/** What every part of the page is given. */
export interface LabProps {
  readonly catalogue: Catalogue;
  readonly selection: LabSelection;
  readonly select: (changes: Partial<LabSelection>) => void;
}

export const FIRST_SELECTION: LabSelection = {
  tab: "run",
  model: "simulated-biased",
  repetition: 1,
  trial: 1,
  supervisors: ["RuleBlindFull", "WSLSBudgeted"],
  focus: "RuleBlindFull",
  baseline: "WSLSBudgeted",
  hideRule: false,
  setup: { plan: "study2", parameters: {} },
};

/** The nearest selection that the catalogue has. Files come and go under a saved one. */
export function fitted(selection: LabSelection, catalogue: Catalogue): LabSelection {
  const { setup } = selection;
  const model =
    catalogue.models.find(({ name }) => name === selection.model) ?? catalogue.models[0];
  const known = selection.supervisors.filter((name) => supervisorNamed(catalogue, name));
  const supervisors = known.length > 0 ? known : FIRST_SELECTION.supervisors;
  const parameters = catalogue.supervisors.map(({ name, parameters }) => {
    const changed = Object.entries(setup.parameters[name] ?? {}).filter(
      ([key]) => key in parameters,
    );
    return [name, Object.fromEntries(changed)] as const;
  });
  return {
    ...selection,
    model: model?.name ?? "",
    repetition: among(model?.repetitions ?? [], selection.repetition),
    supervisors,
    focus: among(supervisors, selection.focus),
    baseline: among(
      catalogue.supervisors.map(({ name }) => name),
      selection.baseline,
    ),
    setup: {
      ...setup,
      plan: among(
        catalogue.plans.map(({ id }) => id),
        setup.plan,
      ),
      parameters: Object.fromEntries(parameters),
    },
  };
}

/** The changes that put a supervisor on the timeline and in focus. */
export function focusing({ supervisors }: LabSelection, name: string): Partial<LabSelection> {
  return { tab: "run", supervisors: [...new Set([...supervisors, name])], focus: name };
}

export function afterMessage(selection: LabSelection, message: ToLabPanel): LabSelection {
  switch (message.type) {
    case "select":
      return message.selection;
    case "showSupervisor":
      return { ...selection, ...focusing(selection, message.name) };
    case "showPlan":
      return { ...selection, tab: "study", setup: { plan: message.plan, parameters: {} } };
    case "answer":
    case "failure":
    case "refresh":
      return selection;
  }
}

export function supervisorNamed(catalogue: Catalogue, name: string): SupervisorView | undefined {
  return catalogue.supervisors.find((each) => each.name === name);
}

/** A supervisor's name, with any knowledge that the others lack. */
export function labelOf(catalogue: Catalogue, name: string): string {
  const extra = supervisorNamed(catalogue, name)?.extraKnowledge;
  return extra ? `${name} (${extra})` : name;
}

function among<Value>(values: readonly Value[], wanted: Value): Value {
  return values.includes(wanted) ? wanted : (values[0] ?? wanted);
}
