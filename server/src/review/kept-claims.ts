import { mentionsOf, type Claim } from "../documents/document";
import { fold } from "../documents/fold";
import { remember } from "../documents/group";
import { describeClaim } from "../documents/wording";
import { isSettled, type Decision } from "./decision";
import { tracked, type Summary } from "./tracked";

export interface KeptClaim {
  /** The form in which these words were kept most often. */
  readonly claim: Claim;
  readonly wording: string;
  readonly kept: number;
}

interface Tally {
  readonly words: readonly string[];
  /** That of a relation's other argument. */
  readonly lastPrefix: string;
  readonly forms: Map<string, { claim: Claim; kept: number }>;
  kept: number;
  rejected: number;
}

/** Claims are filed under this many characters, so that a text meets only those that may fit. */
const PREFIX = 8;

/** How often reviewers kept and rejected each wording of an entity or a relation. */
class KeptClaims implements Summary {
  readonly #byPrefix = new Map<string, Map<string, Tally>>();

  count(decision: Decision, times: 1 | -1): void {
    const { item } = decision;
    const claim = item.corrected ?? item.claim;
    const words = foldedWords(claim);
    if (!isSettled(decision) || !words[0]) return;
    const tallies = remember(
      this.#byPrefix,
      words[0].slice(0, PREFIX),
      () => new Map<string, Tally>(),
    );
    const tally = remember(tallies, words.join("\t"), () => ({
      words,
      lastPrefix: words.at(-1)?.slice(0, PREFIX) ?? "",
      forms: new Map(),
      kept: 0,
      rejected: 0,
    }));
    if (item.decision === "reject") {
      tally.rejected += times;
      return;
    }
    tally.kept += times;
    remember(tally.forms, describeClaim(claim), () => ({ claim, kept: 0 })).kept += times;
  }

  /** Those kept more often than rejected, whose words are somewhere in a text. */
  within(text: string): KeptClaim[] {
    if (this.#byPrefix.size === 0) return [];
    const folded = fold(text);
    const met = new Set<string>();
    for (const { index } of folded.matchAll(STARTS)) {
      for (let length = 1; length <= PREFIX; length++) {
        met.add(folded.slice(index, index + length));
      }
    }
    const found: KeptClaim[] = [];
    for (const prefix of met) {
      for (const tally of this.#byPrefix.get(prefix)?.values() ?? []) {
        const { words, lastPrefix, forms, kept, rejected } = tally;
        if (kept <= rejected || !met.has(lastPrefix) || !words.every((it) => folded.includes(it)))
          continue;
        const [best] = [...forms].sort(([a, x], [b, y]) => y.kept - x.kept || (a < b ? -1 : 1));
        if (best) found.push({ claim: best[1].claim, wording: words.join("\t"), kept });
      }
    }
    return found;
  }
}

/** Everywhere but inside a plain word. */
const STARTS = /[a-z]+|\S/g;

export const keptClaimsOf = tracked(() => new KeptClaims());

/** The words alone: a candidate with another type or label is a mistake, not an omission. */
export function wordingOf(claim: Claim): string {
  return foldedWords(claim).join("\t");
}

function foldedWords(claim: Claim): string[] {
  return mentionsOf(claim)
    .map(({ text }) => fold(text))
    .sort();
}
