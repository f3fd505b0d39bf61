import type { Kind, Mention, Question, Relation } from "./document";
import { gap, hull, type Span } from "./span";
import { perScene, type Scene, type Subject } from "./subject";
import { argumentFacts, entityFacts } from "./surroundings/mention-facts";
import { usagesOf } from "./surroundings/usages";
import { wordsOf } from "./surroundings/words";

/**
 * What the memory needs to know of a candidate's setting. A decision stores it, and so teaches
 * without its source. Patterns must do without any fact that an earlier release did not record.
 */
export interface Surroundings {
  /** The words round an entity, an answer, or a relation's head and tail. Null if it is absent. */
  readonly passages: readonly (Passage | null)[];
  readonly facts: Facts;
}

export interface Passage {
  readonly before: string;
  readonly after: string;
}

/** What only the whole document can tell. No fact depends on a verdict. */
export type Facts = Readonly<Record<string, Fact>>;
export type Fact = string | number | boolean;

const REACH = 80;
const MOST_NAMED_ENTITIES = 5;

export function surroundingsOf(subject: Subject): Surroundings {
  const { claim, candidate, places, scene } = subject;
  const { text } = scene.narrative;
  const spans = places.map((place) => place && hull(place.spans));
  const passages = spans.map((span) => {
    if (!span) return null;
    return {
      before: text.slice(Math.max(0, span.start - REACH), span.start),
      after: text.slice(span.end, span.end + REACH),
    };
  });
  const facts: Record<string, Fact> = {};
  const note: Note = (found, prefix = "") => {
    for (const [name, fact] of Object.entries(found) as [string, Fact | undefined][]) {
      if (fact !== undefined) facts[prefix + name] = fact;
    }
  };
  note({ candidates: countsByKind(scene)[claim.kind] });
  // A journal is JSON, which has no infinity.
  if (Number.isFinite(candidate.confidence)) note({ confidence: candidate.confidence });
  if (claim.kind === "entity") note(entityFacts(scene, claim, spans[0]));
  if (claim.kind === "relation") noteRelation(scene, claim, spans, note);
  if (claim.kind === "question") noteAnswer(scene, claim, note);
  return { passages, facts };
}

/** The document's entities that an answer names, as its facts record them. */
export function namedEntities(facts: Facts): Mention[] {
  return Array.from({ length: MOST_NAMED_ENTITIES }).flatMap((_, index) => {
    const [text, type] = [facts[`${index}.text`], facts[`${index}.type`]];
    return typeof text === "string" && typeof type === "string" ? [{ text, type }] : [];
  });
}

type Note = (facts: object, prefix?: string) => void;

function noteRelation(
  scene: Scene,
  { head, tail }: Relation,
  [headSpan, tailSpan]: readonly (Span | undefined)[],
  note: Note,
): void {
  note(argumentFacts(scene, head), "head.");
  note(argumentFacts(scene, tail), "tail.");
  if (!headSpan || !tailSpan) return;
  note({ gap: gap(headSpan, tailSpan), headFirst: headSpan.start <= tailSpan.start });
}

function noteAnswer(scene: Scene, { answer }: Question, note: Note): void {
  if (countsByKind(scene).entity === 0) return;
  const named = new Set<Mention>();
  usagesOf(scene).phrases.findIn(wordsOf(answer), ({ entities: [entity] }) => {
    if (entity) named.add(entity);
  });
  note({ namesEntity: named.size > 0 });
  for (const [index, { text, type }] of [...named].slice(0, MOST_NAMED_ENTITIES).entries()) {
    note({ text, type }, `${index}.`);
  }
}

const countsByKind = perScene(({ document }): Record<Kind, number> => {
  const counts = { entity: 0, relation: 0, question: 0 };
  for (const { claim } of document.candidates) counts[claim.kind]++;
  return counts;
});
