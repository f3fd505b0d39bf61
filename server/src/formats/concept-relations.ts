import type { Narrative } from "../documents/narrative";
import type { JsonObject } from "./json/parse";

export interface CodedMention {
  readonly id?: string;
  readonly text: string;
  readonly type?: string;
  readonly start?: number;
  /** One code, or several for a mention such as "renal and hepatic failure". */
  readonly concept?: unknown;
}

/**
 * The ends of a relation between two concepts, which holds for a whole document and names no
 * mention. It takes the words of their two nearest mentions, or the code of one that has none.
 */
export function conceptEnds(
  narrative: Narrative,
  mentions: readonly CodedMention[],
  head: string,
  tail: string,
): JsonObject {
  const [heads = [], tails = []] = [head, tail].map((code): readonly CodedMention[] => {
    const exact = mentions.filter(({ concept }) => concept === code);
    const found =
      exact.length > 0 ? exact : mentions.filter(({ concept }) => includes(concept, code));
    return found.length > 0 ? found : [{ text: code }];
  });
  let nearest = { from: heads[0], to: tails[0], distance: Infinity };
  for (const from of heads) {
    for (const to of tails) {
      const distance = Math.abs((from.start ?? 0) - (to.start ?? 0));
      if (from !== to && distance < nearest.distance) nearest = { from, to, distance };
    }
  }
  const { from, to } = nearest;
  // A mention that is part of a longer word can be found only by its offsets.
  const linkTo = (it?: CodedMention): string | undefined =>
    it && narrative.find(it.text).length === 0 ? it.id : undefined;
  return {
    head: from?.text,
    head_type: from?.type,
    head_id: linkTo(from),
    head_concept: head,
    tail: to?.text,
    tail_type: to?.type,
    tail_id: linkTo(to),
    tail_concept: tail,
  };
}

/** A variant's code has bars of its own, so a list is split at commas first. */
function includes(codes: unknown, code: string): boolean {
  if (typeof codes !== "string") return false;
  return [/[,;]/, /[,;|+]/].some((separator) =>
    codes.split(separator).some((it) => it.trim() === code),
  );
}
