import type { Random } from "../../server/src/stats/random";
import { dose, filler, measurement, term, type TermType } from "./vocabulary";

/** A term as it stands in a narrative. Every character is one UTF-16 unit, and one code point. */
export interface Mention {
  readonly text: string;
  readonly type: TermType;
  readonly start: number;
  readonly sentence: number;
}

export interface CaseReport {
  readonly text: string;
  readonly mentions: readonly Mention[];
}

const OPENING =
  "A {age}-year-old {person} with a history of {History} and {Diagnosis} presented to our hospital with {Symptoms} and {Symptoms} of {number} weeks’ duration.";

const SENTENCES = [
  "{He} denied {Symptoms}, {Symptoms} or any recent travel, and {his} {filler} had been unremarkable.",
  "On admission, {his} temperature was {measurement} and blood pressure was {number}0/{number}5 mmHg, with no sign of {Observation}.",
  "{Tests} revealed {Observation} measuring {number}.{number} × {number}.{number} cm, which was consistent with {Diagnosis} (Fig. {number}).",
  "Laboratory studies showed a {Tests} of {measurement} (normal range, ≤ {measurement}) and a {Tests} of {measurement}.",
  "{He} was started on {Dosed} twice daily for {Diagnosis}, but {his} {Symptoms} persisted over the following {number} days.",
  "After {filler} by the multidisciplinary team, the patient underwent {Treatment} without any complications.",
  "There was no family history of {Diagnosis}, although {his} mother had been treated for {Diagnosis} at the age of {age}.",
  "{Tests} was negative for {Diagnosis}; however, {Tests} performed {number} days later demonstrated {Observation}.",
  "Given the {Observation} and the results of {filler}, a diagnosis of {Diagnosis} was made and {Treatment} was initiated.",
  "The differential diagnosis included {Diagnosis} and possible {Diagnosis}, and {he} was referred for {filler}.",
  "On day {number}, {he} developed {Symptoms}, which was attributed to {Treatment} and resolved when it was withdrawn.",
  "The risks and benefits of {filler} were explained to the patient and {his} relatives, who gave written informed consent.",
  "{Abbreviated} was suspected on the basis of these findings, and {he} was transferred to the intensive care unit for {filler}.",
  "{He} had been taking {Dosed} for {number} years and was advised to return if {Symptoms} occurred.",
  "Over the next {number} months, {filler} and {filler} were carried out at another institution, the records of which were not available.",
  "The specimen was sent for {filler}, which showed {Observation} but no evidence of {Diagnosis}.",
];

const CLOSING =
  "{He} was discharged on day {number}, and at the {number}-month follow-up {Tests} confirmed {Outcome}.";

/** The share of terms that an earlier sentence has used already. */
const REPEATED = 0.25;

/** A case report of about `length` characters. */
export function caseReport(random: Random, length: number): CaseReport {
  const [person, he, his] = random.choice([
    ["man", "he", "his"],
    ["woman", "she", "her"],
  ]);
  const words: Record<string, () => string> = {
    person: () => person,
    he: () => he,
    He: () => capitalized(he),
    his: () => his,
    age: () => String(18 + random.below(70)),
    number: () => String(2 + random.below(12)),
    filler: () => filler(random),
    measurement: () => measurement(random),
  };
  const mentions: Mention[] = [];
  const used = new Map<TermType, string[]>();
  let text = "";
  let sentence = 0;

  const termOf = (type: TermType): string => {
    const earlier = used.get(type) ?? [];
    if (earlier.length > 0 && random.uniform() < REPEATED) return random.choice(earlier);
    earlier.push(term(random, type));
    used.set(type, earlier);
    return earlier[earlier.length - 1];
  };
  const mention = (type: TermType, wording: string, isFirst: boolean): void => {
    const written = isFirst ? capitalized(wording) : wording;
    mentions.push({ text: written, type, start: text.length, sentence });
    text += written;
  };
  const fill = (slot: string, isFirst: boolean): void => {
    if (slot in words) text += words[slot]();
    else if (slot === "Dosed")
      mention("Treatment", `${termOf("Treatment")} ${dose(random)}`, false);
    else if (slot === "Abbreviated") {
      const name = `${term(random, "Symptoms")} ${termOf("Diagnosis")}`;
      const initials = name.replace(/(\S)\S*\s*/g, "$1").toUpperCase();
      mention("Diagnosis", name, isFirst);
      text += ` (${initials})`;
      used.get("Diagnosis")?.push(initials);
    } else mention(slot as TermType, termOf(slot as TermType), isFirst);
  };
  const write = (template: string): void => {
    template.split(/[{}]/).forEach((part, index) => {
      if (index % 2 === 0) text += part;
      else fill(part, index === 1 && template.startsWith("{"));
    });
    sentence++;
  };

  write(OPENING);
  while (text.length < length - 2 * CLOSING.length) {
    text += random.uniform() < 0.2 ? "\n" : " ";
    write(random.choice(SENTENCES));
  }
  text += " ";
  write(CLOSING);
  return { text, mentions };
}

function capitalized(words: string): string {
  return words.replace(/^[a-z]/, (letter) => letter.toUpperCase());
}
