import { labelOf, mentionsOf, type Kind, type Mention } from "../documents/document";
import { namedEntities, type Fact } from "../documents/surroundings";
import { classOf, wordsOf } from "../documents/surroundings/words";
import { ASPECTS, type Role } from "./grains/aspects";
import type { Item } from "./grains/grain";
import type { Observation } from "./lesson";
import { patternOf, plain, type Pattern } from "./pattern-name";

/** One respect in which a candidate resembles others: its patterns, the coarsest first. */
export interface Clue {
  readonly patterns: readonly Pattern[];
  /** A last and finest pattern, which holds only `among` the candidates of one type. */
  readonly typed?: { readonly pattern: Pattern; readonly among: Pattern };
  /** Which way it points before any verdict, in steps: above 0 towards being wrong. */
  readonly lean: number;
}

/** All that a candidate may have in common with others, short of being the same. */
export function cluesOf(observation: Observation): Clue[] {
  const { claim, surroundings } = observation;
  const { facts, passages } = surroundings;
  const label = plain(labelOf(claim));
  const stated = new Map([
    ["assertion", claim.assertion],
    ["question", claim.kind === "question" ? claim.question : undefined],
  ]);
  const fact = (name: string): Fact | undefined => {
    const words = stated.get(name);
    return words ? plain(words) : facts[name];
  };
  const text = claim.kind === "entity" ? claim.text : claim.kind === "question" ? claim.answer : "";
  const item = { text, words: wordsOf(text), passage: passages[0] ?? undefined, fact };
  const clues = aspectClues(claim.kind, item, label);
  const ofLabel = label ? [patternOf(claim.kind, "type", label)] : [];
  if (claim.kind !== "relation") return [{ patterns: ofLabel, lean: 0 }, ...clues];
  const [head, tail] = [plain(claim.head.type), plain(claim.tail.type)];
  const ofTypes = patternOf("relation", "types", head, label, tail);
  return [
    { patterns: [...ofLabel, ofTypes], lean: 0 },
    ...clues,
    ...argumentClues(claim.head, "head.", observation),
    ...argumentClues(claim.tail, "tail.", observation),
    ...linkingWords(observation).map((word) => ({
      patterns: [patternOf("relation", "between", word)],
      lean: 0,
    })),
  ];
}

/** A relation's arguments, or the entities that an answer names. */
export function entitiesUsedBy({ claim, surroundings }: Observation): readonly Mention[] {
  if (claim.kind === "entity") return [];
  return claim.kind === "relation" ? mentionsOf(claim) : namedEntities(surroundings.facts);
}

export const ARGUMENT = "argument-";

function argumentClues({ text, type }: Mention, prefix: string, observation: Observation): Clue[] {
  const fact = (name: string): Fact | undefined => observation.surroundings.facts[prefix + name];
  const item = { text, words: wordsOf(text), passage: undefined, fact };
  return aspectClues("argument", item, plain(type));
}

function aspectClues(role: Role, item: Item, type: string): Clue[] {
  const [kind, prefix]: [Kind, string] = role === "argument" ? ["relation", ARGUMENT] : [role, ""];
  const among = patternOf(kind, `${prefix}type`, type);
  const clues: Clue[] = [];
  for (const { grains, typed: pairing } of ASPECTS[role]) {
    const patterns: Pattern[] = [];
    let typed: Clue["typed"];
    let lean = 0;
    for (const grain of grains) {
      const value = grain.read(item);
      if (!value) continue;
      const name = prefix + grain.name;
      const isPaired = pairing !== undefined && type !== "" && grain === grains.at(-1);
      if (isPaired) typed = { pattern: patternOf(kind, name, value, type), among };
      if (!isPaired || pairing === "also") patterns.push(patternOf(kind, name, value));
      lean += grain.lean?.(value) ?? 0;
    }
    if (typed || patterns.length > 0) clues.push({ patterns, typed, lean });
  }
  return clues;
}

const MOST_LINKING_WORDS = 3;

/** The few terms between two close arguments, such as "induced" or "relieved". */
function linkingWords({ surroundings: { facts, passages } }: Observation): string[] {
  const { gap, headFirst } = facts;
  const following = passages[headFirst ? 0 : 1]?.after;
  if (typeof gap !== "number" || following === undefined || gap > following.length) return [];
  const terms = wordsOf(following.slice(0, gap)).filter((word) => classOf(word) === "term");
  return terms.length <= MOST_LINKING_WORDS ? [...new Set(terms)] : [];
}
