import type { ComponentChildren, JSX } from "preact";
import type { LabCommand } from "../../server/src/protocol/lab";
import type { Catalogue } from "../../server/src/protocol/lab-views";
import { labelOf } from "./selection";
import { host } from "./host";

type Options = readonly (readonly [value: string, text: string])[];

interface PickerProps {
  readonly label: string;
  readonly value: string;
  readonly options: Options;
  readonly onPick: (value: string) => void;
}

export function Picker({ label, value, options, onPick }: PickerProps): JSX.Element {
  return (
    <label class="picker">
      <span>{label}</span>
      <select
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => onPick(currentTarget.value)}
      >
        {options.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function supervisorOptions(catalogue: Catalogue): Options {
  return catalogue.supervisors.map(({ name }) => [name, labelOf(catalogue, name)]);
}

export function CommandLink(props: {
  command: LabCommand;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <button class="link" onClick={() => host.post({ type: "command", command: props.command })}>
      {props.children}
    </button>
  );
}

const SHOWN_PROBLEMS = 5;

export function Problems({ messages }: { messages: readonly (string | undefined)[] }): JSX.Element {
  const all = messages.filter(Boolean);
  const hidden = all.length - SHOWN_PROBLEMS;
  return (
    <>
      {all.slice(0, SHOWN_PROBLEMS).map((message) => (
        <p key={message} class="problem" role="alert">
          {message}
        </p>
      ))}
      {hidden > 0 && <p class="muted">And {hidden} more.</p>}
    </>
  );
}
