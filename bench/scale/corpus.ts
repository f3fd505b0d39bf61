import fs from "node:fs";
import { Random } from "../../server/src/stats/random";
import { caseReport, type CaseReport, type Mention } from "./narrative";
import { filler, term, type TermType } from "./vocabulary";

export interface CorpusOptions {
  /** Corpora of different seeds share no id and no narrative. */
  readonly seed?: number;
  /** Whether candidates carry a copy of their `context`: 60 kB a record with it, 12 kB without. */
  readonly context?: boolean;
}

/** A record's size: characters of narrative, and candidates of each kind. */
export interface Shape {
  readonly characters: number;
  readonly entities: number;
  readonly relations: number;
  readonly questions: number;
}

/** The mean record of the DBPM run. */
const MEAN: Shape = { characters: 2700, entities: 27, relations: 25, questions: 7 };

/** Writes whole records as JSON Lines until the file has `bytes`. Says how many it wrote. */
export function writeCorpus(file: string, bytes: number, options: CorpusOptions = {}): number {
  const descriptor = fs.openSync(file, "w");
  let [written, count] = [0, 0];
  try {
    for (const record of records(options)) {
      if (written >= bytes) break;
      const line = Buffer.from(`${JSON.stringify(record)}\n`);
      fs.writeFileSync(descriptor, line);
      written += line.length;
      count++;
    }
  } finally {
    fs.closeSync(descriptor);
  }
  return count;
}

/** Endless records in the DBPM pipeline's shape, from half the mean size to one and a half. */
export function* records({ seed = 1, context = true }: CorpusOptions = {}): Generator<object> {
  const random = new Random(seed);
  for (let index = 1; ; index++) {
    const scale = 0.5 + random.uniform();
    const shape = {
      characters: MEAN.characters * scale,
      entities: Math.round(MEAN.entities * scale),
      relations: Math.round(MEAN.relations * scale),
      questions: MEAN.questions,
    };
    yield recordOf(random, `${seed}-${index}`, shape, context);
  }
}

export function recordOf(random: Random, uid: string, shape: Shape, context: boolean): object {
  const report = caseReport(random, shape.characters);
  const { text } = report;
  const around = (start: number, reach: number): string | undefined =>
    context ? text.slice(Math.max(0, start - reach), start + reach) : undefined;
  const extracted = sample(random, report.mentions, shape.entities).map((it) =>
    extract(random, it),
  );
  const ner = extracted.map(({ text: entity, type, start, isWrong }) => {
    // Models count characters badly.
    const given = random.uniform() < 0.15 ? start + 1 + random.below(20) : start;
    return {
      entity,
      category: type,
      start_char: given,
      end_char: given + entity.length,
      context: around(start, 300),
      ...judged(random, isWrong),
    };
  });
  const re = Array.from({ length: shape.relations }, () => {
    const { head, tail, relation, isWrong } = relate(random, extracted);
    return {
      head: head.text,
      head_type: head.type,
      relation,
      tail: tail.text,
      tail_type: tail.type,
      context: around(head.start, 350),
      ...judged(random, isWrong),
    };
  });
  const qa = Array.from({ length: shape.questions }, () => {
    const { isWrong, ...asked } = ask(random, report);
    return { ...asked, context: context ? text : undefined, ...judged(random, isWrong) };
  });
  return { uid, text, tasks: { ner, re, qa } };
}

/** Some items, in their order. */
function sample<Item>(random: Random, items: readonly Item[], size: number): Item[] {
  let wanted = size;
  return items.filter((_, index) => random.below(items.length - index) < wanted && wanted-- > 0);
}

type Extracted = Mention & { readonly isWrong: boolean };

/** A mention as a model gives it: one in eight is invented, reworded, changed or badly cut. */
function extract(random: Random, mention: Mention): Extracted {
  const { text, type } = mention;
  const mistakes = [
    () => term(random, type),
    () => `${text} of ${filler(random)}`,
    () => text.replace(/\d+/, (number) => `${number}0`).replace("left", "right"),
    () => text.replace(/^\S+ /, ""),
    () => `the ${text}`,
  ];
  const given = random.uniform() < 0.17 ? random.choice(mistakes)() : text;
  return { ...mention, text: given, isWrong: given !== text };
}

const LABELS: Record<TermType, readonly string[]> = {
  Diagnosis: ["CAUSES", "MANIFESTS_AS", "ASSOCIATED_WITH", "COMPLICATED_BY"],
  Symptoms: ["INDICATES", "SUGGESTS", "ASSOCIATED_WITH"],
  Treatment: ["TREATS", "CAUSES", "PREVENTS"],
  Tests: ["REVEALS", "CONFIRMS", "RULES_OUT"],
  History: ["HISTORY_OF", "PRECEDES"],
  Observation: ["INDICATES", "ASSOCIATED_WITH"],
  Outcome: ["FOLLOWS"],
};
const ANY_LABEL = Object.values(LABELS).flat();

/** Most relations join neighbours. A third take any label, which the ontology may forbid. */
function relate(random: Random, entities: readonly Extracted[]) {
  const at = random.below(entities.length);
  const step = 1 + random.below(random.uniform() < 0.6 ? 2 : Math.min(30, entities.length - 1));
  const pair = [entities[at], entities[(at + step) % entities.length]];
  const [head, tail] = random.uniform() < 0.7 ? pair : pair.reverse();
  const isGuess = random.uniform() < 0.33;
  const relation = random.choice(isGuess ? ANY_LABEL : LABELS[head.type]);
  const doubt = (isGuess ? 0.2 : 0) + (head.sentence === tail.sentence ? 0 : 0.1);
  return { head, tail, relation, isWrong: head.isWrong || random.uniform() < doubt };
}

const QUESTIONS: readonly (readonly [category: string, TermType, question: string])[] = [
  ["diagnosis", "Diagnosis", "What was the patient diagnosed with?"],
  ["symptoms", "Symptoms", "Which symptoms did the patient report?"],
  ["treatment", "Treatment", "How was the patient treated?"],
  ["tests", "Tests", "Which tests were performed?"],
  ["history", "History", "What is the relevant medical history?"],
  ["observation", "Observation", "What did the examinations show?"],
  ["risk_factor", "History", "Which risk factors were present?"],
  ["adverse_event", "Symptoms", "Did any adverse event occur?"],
  ["outcome_clinicalstatus", "Outcome", "What was the patient’s status at follow-up?"],
  ["outcome_disposition", "Outcome", "Where did the patient go after treatment?"],
];

/** An answer lists terms, quotes a passage, or makes a sentence. One in ten is invented. */
function ask(random: Random, { text, mentions }: CaseReport) {
  const [category, type, general] = random.choice(QUESTIONS);
  const first = random.below(mentions.length);
  const near = mentions.slice(Math.max(0, first - 20), first + 20);
  const ofType = near.filter((it) => it.type === type);
  const named = sample(random, ofType.length > 0 ? ofType : near, 1 + random.below(3));
  const isWrong = random.uniform() < 0.1;
  const terms = named.map((it) => (isWrong ? term(random, type) : it.text));
  const passage = text.slice(named[0].start, named[0].start + 90).replace(/\s\S*$/, "");
  const answer = random.choice([
    terms.join(", "),
    isWrong ? terms[0] : passage,
    `The patient had ${terms.join(" and ")}.`,
  ]);
  const specific = `${general.slice(0, -1)} after ${mentions[first].text}?`;
  return { question: random.choice([general, specific]), answer, category, isWrong };
}

/** The verifier judges every candidate, and is itself wrong about one in twenty. */
function judged(random: Random, isWrong: boolean) {
  return {
    confidence: (100 - random.below(isWrong ? 45 : 25)) / 100,
    verifier_status: isWrong === random.uniform() < 0.95 ? "FAIL" : "PASS",
  };
}
