import { render, type JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { AuditStatus, AuditView, ToAuditPanel } from "../../server/src/protocol/audit-views";
import "../shared/base.css";
import "./audit.css";
import { host } from "./host";
import { Report } from "./report";

function Page(): JSX.Element {
  const [audit, setAudit] = useState<AuditView | null>(null);
  const [status, setStatus] = useState<AuditStatus>();
  useLayoutEffect(() => {
    const receive = (message: ToAuditPanel): void => {
      if (message.type === "audit") setAudit(message.audit);
      else setStatus(message.status);
    };
    return host.connect(receive, { type: "loaded" });
  }, []);

  return (
    <main>
      <header class="top">
        <h1>{audit ? `Audit of the ${audit.report.policy.name} policy` : "Audit"}</h1>
        {status && <Status status={status} />}
      </header>
      {status?.kind === "stopped" && (
        <p class="problem" role="alert">
          {status.message} {audit && "The figures below are from the last audit."}
        </p>
      )}
      {audit && <Report audit={audit} isBusy={status?.kind === "running"} />}
    </main>
  );
}

function Status({ status }: { status: AuditStatus }): JSX.Element {
  const isRunning = status.kind === "running";
  return (
    <div class="status">
      {isRunning && (
        <label class="muted">
          {status.activity} <progress max={100} value={status.percent} />
        </label>
      )}
      <button onClick={() => host.post({ type: isRunning ? "cancel" : "run" })}>
        {isRunning ? "Cancel" : "Run Again"}
      </button>
    </div>
  );
}

render(<Page />, document.body);
