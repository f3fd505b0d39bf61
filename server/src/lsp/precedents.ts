import type { Finding } from "../gates/finding";
import type { Target } from "../protocol/review";
import { decisionsBehind } from "../review/history";
import { describeDecision } from "../review/wording";
import type { Checked } from "../workspace/check";
import { targetOfItem } from "./addresses";
import type { Snapshot } from "./review";

const MOST = 3;

/** The latest rejections and corrections of other candidates that taught a finding's patterns. */
export function precedentsOf(
  { project, knowledge: { memory, decisions } }: Snapshot,
  { decision: own }: Checked,
  { patterns = [] }: Finding,
): { message: string; target: Target }[] {
  const behind = new Set(
    patterns.flatMap((pattern) => decisionsBehind(memory, decisions, pattern)),
  );
  return [...behind]
    .filter((decision) => decision !== own && decision.item.decision !== "keep")
    .slice(0, MOST)
    .map((it) => ({ message: describeDecision(it), target: targetOfItem(project, it.item) }));
}
