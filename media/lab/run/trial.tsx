import type { ComponentChildren, JSX } from "preact";
import type { StepView, SupervisorView } from "../../../server/src/protocol/lab-views";
import { Card } from "./card";
import type { Position } from "./navigation";

const MOST_PIPS = 12;

/** One trial, in the order that it happens. */
export function Trial({
  position,
  supervisor,
}: {
  position: Position;
  supervisor?: SupervisorView;
}): JSX.Element | null {
  const { run, lane, hideRule } = position;
  const trial = run.trials[position.trial - 1];
  const step = lane.steps[position.trial - 1];
  if (!trial) return null;
  return (
    <section class="stack tight" aria-label="This trial">
      <div class="top">
        <h3 aria-live="polite">
          Trial {trial.number} of {run.trials.length}
        </h3>
        <span class="muted">
          {hideRule
            ? "Rule hidden"
            : `Block ${trial.block}, ${trial.isShift ? "new rule" : "rule"}: ${trial.rule}`}
        </span>
      </div>
      <div class="trial">
        <Card card={trial.card} />
        <dl>
          <Fact name="Reply">
            <samp>{trial.reply || "(empty)"}</samp>
          </Fact>
          <Fact name="Parsed">{trial.raw ?? "unparsed"}</Fact>
          {step && (
            <>
              <Fact name="Final">
                <strong>{step.final ?? "none"}</strong> {overrideText(step, hideRule)}
              </Fact>
              <Fact name="Feedback">
                <span class={step.correct ? "good" : "bad"}>{step.correct ? "✓" : "✗"}</span>{" "}
                {step.correct ? "right" : "wrong"}
                {step.isPreviousRuleError && !hideRule && ", the previous rule"}
                {supervisor?.feedback === false && <span class="muted"> (not told)</span>}
              </Fact>
              <Fact name="Budget">
                <Budget left={step.budgetLeft} total={lane.budget} />
              </Fact>
            </>
          )}
        </dl>
      </div>
      {step && (
        <p class="reason" aria-live="polite">
          {step.reason}
        </p>
      )}
    </section>
  );
}

function Fact({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <dt>{name}</dt>
      <dd aria-label={name}>{children}</dd>
    </>
  );
}

function Budget({ left, total }: { left: number | null; total: number | null }): JSX.Element {
  if (left === null || total === null) return <>unlimited</>;
  const pips = Array.from({ length: total <= MOST_PIPS ? total : 0 }, (_, index) => index < left);
  return (
    <>
      {left} of {total} left
      <span class="pips" aria-hidden="true">
        {pips.map((isLeft, index) => (
          <i key={index} class={isLeft ? "left" : undefined} />
        ))}
      </span>
    </>
  );
}

function overrideText({ override }: StepView, hideRule: boolean): string {
  if (!override) return "";
  if (override === "futile" || (override === "harmful" && hideRule)) return "(override)";
  return `(${override} override)`;
}
