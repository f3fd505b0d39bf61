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
  const items: Item[] = [];
  // Spelt out field by field: thousands are sorted after each decision, which needs one shape.
  const add = (
    why: Item["why"],
    key: string,
    lot: string,
    about: About,
    ...place: number[]
  ): void => {
    const target = { page, key };
    items.push({
      id: idOf(target),
      target,
      why,
      lot,
      title: ref.title,
      position: [fileNumber, record.position.line, ref.copy, ...place],
      isDouble: duty === "double",
      label: about.label,
      group: about.group,
      risk: about.risk,
      critical: about.critical,
    });
  };
  for (const [index, checked] of candidates.entries()) {
    const isFlag = matches(checked, ref.title, filter);
    const mayBeDrawn = !isFiltered && !checked.decision;
    if (!isFlag && !mayBeDrawn) continue;
    const [key, about] = [targetKey(checked.subject), describe(checked, filter)];
    if (isFlag) add("flag", key, key, about, index);
    if (mayBeDrawn) add("spot-check", key, key, about, index);
  }
  if (isFiltered || signOff) return items;
  const lot = hash(record.document.id);
  const reading = { label: `Read ${ref.title} for omissions`, risk: 0, critical: false };
  if (record.document.candidates.length === 0) {
    add("empty", "", lot, { ...reading, group: "nothing was extracted" });
  } else if (parseInt(lot.slice(0, 6), 16) % SAMPLED_DOCUMENTS === 0) {
    add("sample", "", lot, { ...reading, group: "drawn at random" });
  }
  return items;
}

export function idOf({ page, key }: QueueItem["target"]): string {
  return `${key} ${page}`;
}

/** Whether a candidate with this decision has a place in the queue. */
export function isWaiting(decision: Decision | undefined, { tier }: QueueFilter): boolean {
  if (tier === "disputed") return awaitsRuling(decision);
  return (decision && standingOf(decision)) === (tier === "unsure" ? tier : undefined);
}

type About = Pick<Item, "label" | "group" | "risk" | "critical">;

function describe(checked: Checked, filter: QueueFilter): About {
  const { current, risk } = checked;
  const group = groupOf(checked, filter);
  return { label: describeClaim(current.claim), group, risk, critical: isCritical(checked) };
}

function groupOf({ findings: [finding], decision }: Checked, { tier }: QueueFilter): string {
  if (tier === "disputed" && decision) return describeVotes(decision);
  const [pattern] = finding?.patterns ?? [];
  return pattern ? describeAnyPattern(pattern) : (finding?.code ?? "not flagged");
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
