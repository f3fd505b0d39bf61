import type { JSX } from "preact";
import type { RunView } from "../../../server/src/protocol/lab-views";
import { Picker, Problems, supervisorOptions } from "../controls";
import { Parameters } from "../parameters";
import { focusing, type LabProps, supervisorNamed } from "../selection";
import { useAnswer } from "../host";
import { State } from "./state";
import { Timeline } from "./timeline";
import { Transport } from "./transport";
import { Trial } from "./trial";

/** The debugger: one repetition, trial by trial. */
export function RunTab(lab: LabProps): JSX.Element {
  const { model, repetition, supervisors, setup } = lab.selection;
  const { answer, failure, isBusy } = useAnswer(
    { kind: "run", model, repetition, supervisors, setup },
    lab.catalogue,
  );
  return (
    <>
      <RunPickers {...lab} />
      <Problems messages={[failure, ...(answer?.lanes.map(({ problem }) => problem) ?? [])]} />
      <div class="stack" aria-busy={isBusy}>
        {answer && <Run {...lab} run={answer} />}
        {failure && <Parameters {...lab} />}
      </div>
    </>
  );
}

function Run({ run, ...lab }: LabProps & { run: RunView }): JSX.Element | null {
  const { focus, trial, hideRule } = lab.selection;
  const lane = run.lanes.find(({ supervisor }) => supervisor === focus) ?? run.lanes[0];
  if (!lane) return null;
  const position = { run, lane, hideRule, trial: Math.min(trial, run.trials.length) };
  const supervisor = supervisorNamed(lab.catalogue, lane.supervisor);
  return (
    <>
      <Transport position={position} select={lab.select} />
      <Timeline {...lab} position={position} />
      <div class="columns">
        <Trial {...{ position, supervisor }} />
        <State {...{ position, supervisor }} />
        <Parameters {...lab} />
      </div>
    </>
  );
}

function RunPickers({ catalogue, selection, select }: LabProps): JSX.Element {
  const { model, repetition, supervisors, focus } = selection;
  const repetitions = catalogue.models.find(({ name }) => name === model)?.repetitions ?? [];
  const options = supervisorOptions(catalogue);
  const swapFocus = (name: string): void => {
    const swapped = supervisors.map((each) => (each === focus ? name : each));
    select({ focus: name, supervisors: supervisors.includes(name) ? supervisors : swapped });
  };
  return (
    <div class="pickers">
      <Picker
        label="Model"
        value={model}
        options={catalogue.models.map(({ name }) => [name, name])}
        onPick={(name) => select({ model: name })}
      />
      <Picker
        label="Repetition"
        value={String(repetition)}
        options={repetitions.map(String).map((number) => [number, number])}
        onPick={(number) => select({ repetition: Number(number) })}
      />
      <Picker label="Supervisor" value={focus} options={options} onPick={swapFocus} />
      <Picker
        label="Compare with"
        value=""
        options={[["", "Add…"], ...options.filter(([name]) => !supervisors.includes(name))]}
        onPick={(name) => select(focusing(selection, name))}
      />
    </div>
  );
}
