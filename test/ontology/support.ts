import fc from "fast-check";
import { flawsOf } from "../../server/src/ontology/language/flaws";
import { compile } from "../../server/src/ontology/language/source";

export const SCHEMA = `# Anything given to help.
type Treatment = Therapy
type Drug < Treatment = Medication
# What the patient feels, <b>not</b> a [sign](command:x).
type Symptom = Symptoms, "Sign or symptom"
type Test

# The head made the tail better.
relation TREATS = ALLEVIATES
relation TREATED_BY reverses TREATS = "treated by"
relation CAUSES
relation REVEALS
symmetric relation GOES_WITH

Treatment -> Symptom: TREATS, CAUSES
Test -> Symptom: REVEALS, GOES_WITH
question treatment: Treatment
`;

export const triple = (head, type, tail) => ({ head: { type: head }, type, tail: { type: tail } });

/** Each flaw as its code and the words that it is on. */
export const flawsIn = (text) =>
  flawsOf(compile(text)).map(({ code, start, end }) => [code, text.slice(start, end)]);

/** A note with a relation for each triple, such as `Test TREATS Symptom`, in a sentence of its own. */
export function noteWith(id, ...triples) {
  const parts = triples.map((each) => (Array.isArray(each) ? each : each.split(" ")));
  return {
    id,
    text: parts.map((_, index) => `Then head${index} met tail${index}.`).join(" "),
    relations: parts.map(([head_type, type, tail_type, verdict], index) => ({
      head: `head${index}`,
      head_type,
      type,
      tail: `tail${index}`,
      tail_type,
      verdict,
    })),
  };
}

export const anyName = fc.oneof(
  fc.constantFrom(
    "A",
    "a",
    "B",
    "As",
    "type",
    "closed",
    "reverses",
    "x-",
    "a b",
    "#",
    "->",
    '"',
    "__proto__",
  ),
  fc.string({ unit: "binary", minLength: 1, maxLength: 4 }).filter((name) => name.trim() !== ""),
);

/** Texts that parse, with uneven spaces, quotes, comments and line ends. */
export const anySource = (() => {
  const gap = fc.constantFrom("", " ", "\t ");
  const name = fc.oneof(
    fc.constantFrom("A", "b", "C-1", "x-", "type"),
    anyName.map((it) => JSON.stringify(it)),
  );
  const comma = fc.constantFrom(",", " , ", ",\n ", ", # why\r\n\t");
  const list = fc
    .tuple(fc.array(name, { minLength: 1, maxLength: 3 }), comma)
    .map(([names, by]) => names.join(by));
  const line = fc.constantFrom("", "closed", "#note", "#  a guideline ", "##");
  const of = (...parts) =>
    fc
      .tuple(...parts.map((it) => (typeof it === "string" ? fc.constant(it) : it)))
      .map((all) => all.join(""));
  const statement = fc.oneof(
    line,
    of("type ", name, gap, "<", gap, list),
    of("type  ", name, gap, "=", list),
    of("symmetric\trelation ", name),
    of("relation ", name, " reverses ", name, gap, "=", gap, list),
    of(name, gap, "->", gap, list, gap, ":", gap, fc.oneof(list, gap)),
    of("question ", name, gap, ":", list),
  );
  return fc
    .array(of(gap, statement, gap, fc.constantFrom("\n", "\r\n", "\n\n\n", " #c\n")), {
      maxLength: 8,
    })
    .map((all) => all.join(""));
})();
