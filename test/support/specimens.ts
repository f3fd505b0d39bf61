import fs from "node:fs";

// A small valid file of every kind that Overread reads, for tests to break.
const text = "Took aspirin for fever.";
const drug = { start: 5, end: 12 };
const fever = { start: 17, end: 22 };
const region = (id, span) => ({
  id,
  from_name: "label",
  to_name: "text",
  type: "labels",
  value: { ...span, labels: ["Drug"] },
});
const result = [
  region("a", drug),
  region("b", fever),
  { type: "relation", from_id: "a", to_id: "b", direction: "right", labels: ["treats"] },
];
const annotation = (id, words, offset) => ({
  id,
  text: words,
  infons: { type: "Drug", identifier: `D${id}` },
  locations: [{ offset, length: words.length }],
});
const native = {
  entities: [
    { id: "a", text: "aspirin", type: "Drug", ...drug, verdict: "pass", confidence: 0.5 },
    {
      id: "b",
      text: "fever",
      type: "Symptom",
      spans: [[17, 22]],
      concept: "C1",
      assertion: "present",
    },
  ],
  relations: [{ head_id: "a", type: "TREATS", tail: "fever", tail_type: "Symptom" }],
  questions: [{ question: "What was given?", answer: "aspirin 5 mg", category: "treatment" }],
};

export const NARRATIVE = text;

/** By the tool that writes it. */
export const JSON_SPECIMENS = {
  native: { id: "n1", text, ...native },
  DBPM: {
    uid: "n1",
    text,
    tasks: {
      ner: [
        {
          entity: "aspirin",
          category: "Drug",
          start_char: 5,
          end_char: 12,
          verifier_status: "PASS",
        },
      ],
      re: [
        { head: "aspirin", head_type: "Drug", relation: "treats", tail: "fever", context: text },
      ],
      qa: [{ question: "Why?", answer: "fever", category: "symptom" }],
    },
  },
  rows: [{ doc_id: "n1", entity: "aspirin", type: "Drug", ...drug }],
  reply: {
    custom_id: "n1",
    response: { body: { choices: [{ message: { content: JSON.stringify(native) } }] } },
  },
  LangExtract: {
    document_id: "n1",
    text,
    extractions: [
      {
        extraction_class: "Drug",
        extraction_text: "aspirin",
        char_interval: { start_pos: 5, end_pos: 12 },
        attributes: { negated: "true", cui: "C1" },
      },
    ],
  },
  "Label Studio": [{ id: 1, data: { text }, predictions: [{ result }], annotations: [{ result }] }],
  "Label Studio's JSON-MIN": [{ id: 1, text, label: [result[0].value] }],
  Prodigy: {
    text,
    spans: [drug, fever].map((it, at) => ({ ...it, token_start: at, token_end: at, label: "X" })),
    relations: [{ head: 0, child: 1, label: "treats" }],
    answer: "accept",
    meta: { id: "n1" },
  },
  doccano: {
    text,
    entities: [drug, fever].map((it, id) => ({
      id,
      label: "X",
      start_offset: it.start,
      end_offset: it.end,
    })),
    relations: [{ id: 7, from_id: 0, to_id: 1, type: "treats" }],
  },
  BioC: {
    documents: [
      {
        id: "n1",
        passages: [
          {
            offset: 0,
            text,
            annotations: [annotation("1", "aspirin", 5), annotation("2", "fever", 17)],
          },
        ],
        relations: [{ infons: { type: "treats" }, nodes: [{ refid: "1" }, { refid: "2" }] }],
      },
    ],
  },
  MedCATtrainer: {
    projects: [
      {
        documents: [
          {
            id: 1,
            name: "n1",
            text,
            annotations: [
              { id: 1, cui: "C1", value: "aspirin", ...drug, correct: true, meta_anns: {} },
            ],
          },
        ],
      },
    ],
  },
};

/** By a file's name. */
export const TEXT_SPECIMENS = {
  "a.ann":
    "T1\tDrug 5 12\taspirin\nT2\tSign 0 4;17 22\tTook fever\nE1\tDrug:T1 Theme2:T2\nR1\tFor Arg1:T1 Arg2:T2\nA1\tNegated T2\nN1\tReference T1 Drugs:X1\tAspirin\n",
  "a.pubtator": `1|t|${text}\n1|a|Well.\n1\t5\t12\taspirin\tDrug\tD1\n1\t17\t22\tfever\tSign\tD2\n1\tCID\tD1\tD2\n\n`,
  "a.csv": `id,narrative,entity,type,start,end,spans,confidence,verdict\nn1,"${text}",aspirin,Drug,5,12,,0.5,pass\nn1,"${text}",fever,Sign,,,17-22,1,fail\n`,
  "a.jsonl": `${JSON.stringify(JSON_SPECIMENS.native)}\n`.repeat(2),
  "a.json": JSON.stringify([JSON_SPECIMENS.native, JSON_SPECIMENS.native], null, 1),
  "a.md": `Here it is:\n\`\`\`json\n${JSON.stringify(JSON_SPECIMENS.native)}\n\`\`\`\n`,
};

const failure = { count: 2, severity: 0.5, last_seen_time: "2026-01-01T00:00:00" };

/** Files that hold no extractions, by name. */
export const OTHER_SPECIMENS = {
  "overread.json": JSON.stringify({
    sources: ["a"],
    policy: "paper",
    signals: { duplicate: "off" },
    fields: { text: "body" },
  }),
  "a.ontology": fs.readFileSync("ontologies/default.ontology", "utf8"),
  "ontology.json": JSON.stringify({
    pairs: [{ head: "Drug", tail: "Sign", relations: ["TREATS"] }],
    aliases: { cures: "TREATS" },
    questions: { treatment: ["Drug"] },
  }),
  "annotation.conf":
    "[entities]\nDrug\n\tPill\nSign\n[relations]\n<ANY>=Drug|Sign\nTreats Arg1:Drug, Arg2:<ANY>\n[events]\nIntake Theme?:Drug\n",
  "concepts.csv": "code,name,type,synonyms\nC1,Fever,Sign,pyrexia|high temperature\n",
  "memory.json": JSON.stringify({
    tasks: { ner: { patterns: [{ pattern: "fever", ...failure }] } },
    whitelist: { ner: { aspirin: { count: 3, confidence: 0.9 } } },
    analytics: { ner: { total_fails: 2 } },
  }),
  "narratives.csv": `id,text\nn1,"${text}"\n`,
  "narratives.jsonl": `${JSON.stringify({ id: "n1", text })}\n`,
  "journal.jsonl":
    '{"v":1,"id":"1-a","at":"2026-01-01T00:00:00Z","reviewer":"kim","action":"undo","target":"0-a"}\n',
  "stream.csv": "trial_number,prompt,raw_response\n1,red 2 star,By color.\n2,blue 1 circle,shape\n",
  "schedule.csv": "trial_number,hidden_rule,block\n1,color,1\n2,shape,2\n",
  "summary.csv": "model,rep,condition,total_accuracy,n_trials\nm,1,raw,0.5,36\n",
  "manifest.csv": `rep,path,seed,n_blocks,sha256\n1,a.csv,7,4,${"ab".repeat(32)}\n`,
};
