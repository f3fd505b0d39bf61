import type { JSX } from "preact";
import { CommandLink } from "./controls";
import type { LabProps } from "./selection";
import { host } from "./host";

const TABS = [
  ["run", "Run"],
  ["study", "Study"],
] as const;

export function Header({ catalogue, selection, select }: LabProps): JSX.Element {
  const { study, files } = catalogue;
  return (
    <header class="stack tight">
      <div class="top">
        <nav aria-label="View">
          {TABS.map(([tab, text]) => (
            <button key={tab} aria-pressed={tab === selection.tab} onClick={() => select({ tab })}>
              {text}
            </button>
          ))}
        </nav>
        <span class="badge" title={study ?? "These replies are generated, not a language model's."}>
          {study ? `Study: ${study.split(/[\\/]/).at(-1) ?? ""}` : "Simulated models"}
        </span>
      </div>
      <div class="row">
        <CommandLink command="openStudy">Open study…</CommandLink>
        {study && <CommandLink command="simulate">Simulate</CommandLink>}
        <CommandLink command="runModel">Run with a model…</CommandLink>
        <CommandLink command="loadSupervisor">Load supervisor…</CommandLink>
        {files.map(({ path, name }) => (
          <span key={path} class="muted file" title={path}>
            {name}{" "}
            <button
              class="link"
              aria-label={`Unload ${name}`}
              onClick={() => host.post({ type: "unload", file: path })}
            >
              ✕
            </button>
          </span>
        ))}
      </div>
    </header>
  );
}
