import { labelOf } from "../../documents/document";
import { hash } from "../../documents/identity";
import { describeClaim } from "../../documents/wording";
import { describeAnyPattern } from "../../memory/listing";
import type { QueueFilter, QueueItem } from "../../protocol/workbench";
import { standingOf, type Decision } from "../../review/decision";
import type { Queued } from "../../review/queue";
import { describeVotes } from "../../review/wording";
import { awaitsRuling } from "../../workspace/adjudicate";
import { isCritical, type Checked } from "../../workspace/check";
import { pageUri, targetKey } from "../addresses";
import type { Shown } from "../library";

export interface Item extends QueueItem, Queued {
  /** Whether two people review its document, so that the other's decision does not settle it. */
  readonly isDouble: boolean;
}

/** One document in this many is read whole, for what the model missed. */
const SAMPLED_DOCUMENTS = 20;

/**
 * All that a document adds to the queue. With a filter, only the candidates that match it. Another
 * reviewer's share adds only what awaits a ruling.
 */
export function itemsOf(shown: Shown, fileNumber: number, filter: QueueFilter): Item[] {
  const { ref, record, candidates, signOff, duty } = shown;
  if (duty === "none" && filter.tier !== "disputed") return [];
  const page = pageUri(ref);
  const isFiltered = Object.values(filter).some(Boolean);
  const common = {
    title: ref.title,
    position: [fileNumber, record.position.line, ref.copy],
    isDouble: duty === "double",
  };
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
      ...(filter.tier === "disputed" &&
        checked.decision && { group: describeVotes(checked.decision) }),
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

/** Whether a candidate with this decision has a place in the queue. */
export function isWaiting(decision: Decision | undefined, { tier }: QueueFilter): boolean {
  if (tier === "disputed") return awaitsRuling(decision);
  return (decision && standingOf(decision)) === (tier === "unsure" ? tier : undefined);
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
  const hasTier = filter.tier
    ? [tier, "any", "unsure", "disputed"].includes(filter.tier)
    : tier !== "allow";
  if (!isWaiting(decision, filter) || !hasTier) return false;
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
