import type { JSX } from "preact";
import type { Lane } from "../../../server/src/protocol/lab-views";
import { useWidth } from "../../shared/use-width";
import { labelOf, type LabProps } from "../selection";
import { Legend } from "./marks";
import { firstDifference, type Position } from "./navigation";
import { Axis, Scale, Track } from "./track";

/** The stacked supervisors, on the same stream. */
export function Timeline({
  catalogue,
  selection,
  select,
  position,
}: LabProps & { position: Position }): JSX.Element {
  const { run, trial, hideRule } = position;
  const [ref, width] = useWidth();
  const scale = new Scale(width, run.trials.length);
  const isStacked = run.lanes.length > 1;
  const difference = firstDifference(run);

  const track = (lane: Lane): JSX.Element => {
    const { supervisor: focus } = lane;
    const steps = lane.steps.slice(0, hideRule ? trial : undefined);
    const others = selection.supervisors.filter((name) => name !== focus);
    return (
      <div key={focus} class="lane">
        <div class="top">
          <button
            class="link name"
            aria-pressed={lane === position.lane}
            onClick={() => select({ focus })}
          >
            {labelOf(catalogue, focus)}
          </button>
          <span class="muted score">
            {steps.filter(({ correct }) => correct).length}/{steps.length} right
          </span>
          {isStacked && (
            <button
              class="link"
              aria-label={`Remove ${focus}`}
              onClick={() => select({ supervisors: others })}
            >
              ✕
            </button>
          )}
        </div>
        {width > 0 && (
          <Track
            {...{ position, lane, scale }}
            onPick={(picked) => select({ trial: picked, focus })}
          />
        )}
      </div>
    );
  };
  return (
    <section aria-label="Timeline">
      <div ref={ref}>
        {run.lanes.map(track)}
        {width > 0 && <Axis {...{ position, scale }} />}
      </div>
      <Legend hideRule={hideRule} />
      {isStacked && !difference && <p class="muted">They make the same choice on every trial.</p>}
      {difference && (
        <button class="link" onClick={() => select({ trial: difference })}>
          They first differ on trial {difference}
        </button>
      )}
    </section>
  );
}
