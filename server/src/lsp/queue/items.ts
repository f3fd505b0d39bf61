import { labelOf } from "../../documents/document";
import { hash } from "../../documents/identity";
import { describeClaim } from "../../documents/wording";
import { describeAnyPattern } from "../../memory/listing";
import type { QueueFilter, QueueItem } from "../../protocol/workbench";
import type { Queued } from "../../review/queue";
import { isCritical, type Checked } from "../../workspace/check";
import { pageUri, targetKey } from "../addresses";
import type { Shown } from "../library";

export type Item = QueueItem & Queued;

/** One document in this many is read whole, for what the model missed. */
const SAMPLED_DOCUMENTS = 20;

/** All that a document adds to the queue. With a filter, only the candidates that match it. */
export function itemsOf(shown: Shown, fileNumber: number, filter: QueueFilter): Item[] {
  const { ref, record, candidates, signOff } = shown;
  const page = pageUri(ref);
  const isFiltered = Object.values(filter).some(Boolean);
  const common = { title: ref.title, position: [fileNumber, record.position.line, ref.copy] };
  const items = candidates.flatMap((checked, index): Item[] => {
    const whys = [
      ...(matches(checked, ref.title, filter) ? (["flag"] as const) : []),
      ...(!isFiltered && !checked.decision ? (["spot-check"] as const) : []),
    ];
    if (whys.length === 0) return [];
    const key = targetKey(checked.subject);
    const position = [...common.position, index];
    const item = {
      ...common,
      ...describe(checked),
      id: idOf({ page, key }),
      target: { page, key },
      lot: key,
      position,
    };
    return whys.map((why) => ({ ...item, why }));
  });
  if (isFiltered || signOff) return items;
  const lot = hash(record.document.id);
  const isEmpty = record.document.candidates.length === 0;
  if (!isEmpty && parseInt(lot.slice(0, 6), 16) % SAMPLED_DOCUMENTS !== 0) return items;
  const target = { page, key: "" };
  const [why, group] = isEmpty
    ? (["empty", "nothing was extracted"] as const)
    : (["sample", "drawn at random"] as const);
  const label = `Read ${ref.title} for omissions`;
  return [
    ...items,
    { ...common, id: idOf(target), target, why, label, group, risk: 0, critical: false, lot },
  ];
}

export function idOf({ page, key }: QueueItem["target"]): string {
  return `${key} ${page}`;
}

function describe(checked: Checked): Pick<Item, "label" | "group" | "risk" | "critical"> {
  const [finding] = checked.findings;
  const [pattern] = finding?.patterns ?? [];
  const group = pattern ? describeAnyPattern(pattern) : (finding?.code ?? "not flagged");
  return {
    label: describeClaim(checked.current.claim),
    group,
    risk: checked.risk,
    critical: isCritical(checked),
  };
}

function matches(checked: Checked, title: string, filter: QueueFilter): boolean {
  const { subject, tier, findings, decision } = checked;
  const { claim, candidate } = subject;
  const isWaiting = filter.tier === "unsure" ? decision?.item.decision === "unsure" : !decision;
  const hasTier = filter.tier ? [tier, "any", "unsure"].includes(filter.tier) : tier !== "allow";
  if (!isWaiting || !hasTier) return false;
  const is = (wanted: string | undefined, ...values: string[]): boolean =>
    !wanted || values.includes(wanted);
  const words = filter.search?.toLowerCase().split(/\s+/) ?? [];
  return (
    is(filter.kind, claim.kind) &&
    is(filter.type, labelOf(claim)) &&
    is(filter.signal, ...findings.map(({ code }) => code)) &&
    is(filter.verdict, candidate.verdict ?? "none") &&
    words.every((word) => `${title} ${describeClaim(claim)}`.toLowerCase().includes(word))
  );
}
