import type { FromAuditPanel } from "../../server/src/protocol/audit";
import type { ToAuditPanel } from "../../server/src/protocol/audit-views";
import { Host } from "../shared/host";

interface State {
  /** The rows whose categories are listed. */
  readonly expanded: readonly string[];
}

export const host = new Host<ToAuditPanel, FromAuditPanel, State>();

export function saveFigure(name: string, svg: string): void {
  host.post({ type: "saveFigure", name, svg });
}
