import type { Claim, Mention } from "../documents/document";
import { fold } from "../documents/fold";
import { remember } from "../documents/group";
import { hull, overlaps, type Span } from "../documents/span";
import type { Scene } from "../documents/subject";
import type { Decisions } from "./decisions";

/** Something that reviewers kept in other documents, and that this narrative has the words for. */
export interface Omission {
  readonly claim: Claim;
  /** The entity's words, or the relation's head and tail. */
  readonly spans: readonly Span[];
  readonly kept: number;
}

const MOST = 50;

export function omissionsIn(scene: Scene, decisions: Decisions): Omission[] {
  const { narrative, subjects } = scene;
  const extracted = new Set(subjects.map(({ claim }) => wordingOf(claim)));
  const covered = subjects.flatMap(({ claim, places: [place] }) =>
    claim.kind === "entity" && place ? [hull(place.spans)] : [],
  );
  const spansOf = (claim: Claim): Span[] => {
    if (claim.kind === "question") return [];
    if (claim.kind === "entity") {
      return narrative
        .find(claim.text)
        .filter((span) => !covered.some((it) => overlaps(it, span)))
        .slice(0, 1);
    }
    const tails = narrative.find(claim.tail.text);
    for (const head of tails.length > 0 ? narrative.find(claim.head.text) : []) {
      const tail = tails.find(
        (it) => narrative.sentenceIndex(it) === narrative.sentenceIndex(head),
      );
      if (tail) return [head, tail];
    }
    return [];
  };
  return [...keptClaims(decisions)]
    .filter(([wording, { kept, rejected }]) => kept > rejected && !extracted.has(wording))
    .map(([, { claim, kept }]) => ({ claim, kept, spans: spansOf(claim) }))
    .filter(({ spans }) => spans.length > 0)
    .sort((a, b) => b.kept - a.kept)
    .slice(0, MOST);
}

interface Tally {
  readonly claim: Claim;
  kept: number;
  rejected: number;
}

const tallies = new WeakMap<Decisions, Map<string, Tally>>();

function keptClaims(decisions: Decisions): Map<string, Tally> {
  const known = tallies.get(decisions);
  if (known) return known;
  const claims = new Map<string, Tally>();
  for (const { item } of decisions.effective) {
    const claim = item.corrected ?? item.claim;
    const tally = remember(claims, wordingOf(claim), () => ({ claim, kept: 0, rejected: 0 }));
    if (item.decision === "reject") tally.rejected++;
    else if (item.decision !== "unsure") tally.kept++;
  }
  tallies.set(decisions, claims);
  return claims;
}

/** The words alone: a candidate with another type or label is a mistake, not an omission. */
function wordingOf(claim: Claim): string {
  const mentions: readonly Pick<Mention, "text">[] =
    claim.kind === "relation"
      ? [claim.head, claim.tail]
      : [claim.kind === "entity" ? claim : { text: "" }];
  return mentions
    .map(({ text }) => fold(text))
    .sort()
    .join("\t");
}
