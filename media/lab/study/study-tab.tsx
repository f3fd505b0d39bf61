import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { StudyView } from "../../../server/src/protocol/lab-views";
import { CommandLink, Picker, Problems, supervisorOptions } from "../controls";
import { ResetLink } from "../parameters";
import { labelOf, type LabProps } from "../selection";
import { host, useAnswer } from "../host";
import { Figures } from "./figures";
import { Findings } from "./findings";
import type { FigureContext, Target } from "./points";

/** Every repetition at once, under an analysis plan. */
export function StudyTab(lab: LabProps): JSX.Element {
  const { catalogue, selection, select } = lab;
  const { supervisors, baseline, setup } = selection;
  const {
    answer: study,
    failure,
    isBusy,
  } = useAnswer({ kind: "study", supervisors, baseline, setup }, catalogue);
  const plan = catalogue.plans.find(({ id }) => id === setup.plan);

  const open = (target: Target): void => {
    const { supervisor, baseline: other = supervisor, budget = setup.budget } = target;
    select({
      tab: "run",
      model: target.model ?? selection.model,
      repetition: target.repetition ?? selection.repetition,
      trial: 1,
      supervisors: [...new Set([...supervisors, supervisor, other])],
      focus: supervisor,
      setup: { ...setup, budget },
    });
  };
  // Whatever `open` reads also changes the answer, so figures need drawing only when that comes.
  const context = useMemo(
    (): FigureContext => ({ open, label: (name) => labelOf(catalogue, name) }),
    [study],
  );

  return (
    <>
      <div class="pickers">
        <Picker
          label="Analysis plan"
          value={setup.plan}
          options={catalogue.plans.map(({ id, label }) => [id, label])}
          onPick={(id) => select({ setup: { plan: id, parameters: {} } })}
        />
        <Picker
          label="Baseline"
          value={baseline}
          options={supervisorOptions(catalogue)}
          onPick={(name) => select({ baseline: name })}
        />
      </div>
      <div class="row">
        <CommandLink command="newPlan">New plan…</CommandLink>
        <CommandLink command="loadPlan">Load plan…</CommandLink>
        {plan?.isDraft && (
          <button onClick={() => host.post({ type: "freeze", setup })}>
            Freeze with these parameters
          </button>
        )}
        <ResetLink {...lab} />
      </div>
      <Problems messages={[failure, ...(study?.problems ?? [])]} />
      {!study && isBusy && <p class="muted">Replaying every repetition…</p>}
      {study && (
        <div class="stack" aria-busy={isBusy}>
          <p>{plan?.description}</p>
          <Standing standing={study.standing} />
          <Findings {...{ study, context }} />
          <Figures {...lab} {...{ study, context }} />
        </div>
      )}
    </>
  );
}

const SHOWN_DIGITS = 12;

function Standing({ standing }: Pick<StudyView, "standing">): JSX.Element {
  return standing.kind === "confirmatory" ? (
    <p role="status" title={standing.hash}>
      <strong>Confirmatory:</strong> run as frozen under {standing.hash.slice(0, SHOWN_DIGITS)}.
    </p>
  ) : (
    <p role="status" class="problem">
      <strong>Exploratory:</strong> {standing.reason}.
    </p>
  );
}
