import type { Random } from "../../server/src/stats/random";

export type TermType = keyof typeof TERMS;

const list = (words: string): string[] => words.split("|");

/** For each type: its commonest terms, what may stand before one, and how its rare ones end. */
const TERMS = {
  Diagnosis: {
    common: list(
      "hypertension|type 2 diabetes mellitus|pneumonia|atrial fibrillation|heart failure|sepsis|anemia|adenocarcinoma|pulmonary embolism|chronic kidney disease|Crohn’s disease|Guillain–Barré syndrome|Sjögren syndrome|β-thalassemia|stage III lymphoma|COPD|SLE|COVID-19|abscess of the liver|non-small cell lung cancer",
    ),
    modifiers: list("acute|chronic|left|right|bilateral|metastatic|recurrent|primary|severe"),
    endings: list("itis|oma|osis|pathy|plasia|al syndrome|ic carcinoma|al insufficiency"),
  },
  Symptoms: {
    common: list(
      "fever|abdominal pain|dyspnea|headache|nausea|vomiting|cough|chest pain|fatigue|weight loss|shortness of breath|diarrhea|rash|dizziness|night sweats|loss of consciousness|café-au-lait spots|swelling of the left knee",
    ),
    modifiers: list("progressive|mild|intermittent|left-sided|right-sided|severe|worsening"),
    endings: list("algia|rrhea|paresis|al tenderness|al swelling|ic pain"),
  },
  Treatment: {
    common: list(
      "prednisone|chemotherapy|antibiotics|aspirin|metformin|heparin|surgical resection|radiotherapy|vancomycin|insulin|mechanical ventilation|interferon-α|5-fluorouracil|IVIG|piperacillin/tazobactam",
    ),
    modifiers: list("intravenous|oral|high-dose|adjuvant|empirical|topical"),
    endings: list("mab|cillin|statin|ectomy|plasty|nib|azole|al repair"),
  },
  Tests: {
    common: list(
      "CT|MRI|physical examination|biopsy|chest X-ray|ultrasound|ECG|hemoglobin|C-reactive protein|creatinine|blood cultures|white blood cell count|CA 19-9|HbA1c|γ-glutamyl transferase|computed tomography of the abdomen",
    ),
    modifiers: list("repeat|serum|contrast-enhanced|urgent|follow-up|preoperative"),
    endings: list("graphy|scopy|metry|al biopsy|ase level|al antibody titer"),
  },
  History: {
    common: list("smoking|appendectomy|asthma|stroke|alcohol use|breast cancer|hypothyroidism"),
    modifiers: list("previous|childhood|long-standing|untreated"),
    endings: list("ectomy|itis|al trauma|al surgery"),
  },
  Observation: {
    common: list(
      "mass|pleural effusion|lymphadenopathy|edema|necrosis|ST-segment elevation|ground-glass opacities|hyperintense lesion on T2-weighted images",
    ),
    modifiers: list("large|diffuse|focal|left|right|multiple|well-defined|heterogeneous"),
    endings: list("megaly|al lesion|al thickening|ic infiltrate|al stenosis"),
  },
  Outcome: {
    common: list("complete remission|full recovery|clinical improvement|recurrence|stable disease"),
    modifiers: list("gradual|partial|sustained|marked"),
    endings: list("al recovery|ic response"),
  },
};

const ROOTS = list(
  "cardi|neur|hepat|nephr|gastr|oste|derm|my|angi|arthr|bronch|cephal|chol|col|cyst|enter|fibr|gli|hem|lip|lymph|mening|ophthalm|ot|pancreat|phleb|pneum|ret|rhin|scler|splen|thromb|thyr|vas|aden|chondr|crani|dactyl|gloss|hist|kerat|lapar|mast|myel|odont|pleur|sarc|spondyl|trache|ur",
);
const PREFIXES = list("|||peri|hyper|hypo|endo|para|poly|dys|retro|sub");
const PLAIN_WORDS = list(
  "initial|further|subsequent|local|clinical|routine|additional|standard|careful|detailed|regional|extensive|early|prolonged|combined|serial",
);
const PLAIN_NOUNS = list(
  "evaluation|management|assessment|observation|admission|consultation|review|work-up|monitoring|discussion|referral|investigation|care|course",
);

/** A rank below `size` whose chance falls as 1/rank, as that of words does. */
function zipf(random: Random, size: number): number {
  return Math.floor((size + 1) ** random.uniform()) - 1;
}

/** The stem of a rank: each has its own, and the rarer are longer. */
function stemAt(rank: number): string {
  const roots = [];
  for (let rest = Math.floor(rank / PREFIXES.length); roots.length === 0 || rest > 0;) {
    roots.push(ROOTS[(rest + rank) % ROOTS.length]);
    rest = Math.floor(rest / ROOTS.length);
  }
  return PREFIXES[rank % PREFIXES.length] + roots.join("o");
}

const RANKS = 500_000;

export function term(random: Random, type: TermType): string {
  const { common, modifiers, endings } = TERMS[type];
  const rank = zipf(random, RANKS);
  const head = common[rank] ?? stemAt(rank) + endings[rank % endings.length];
  return random.uniform() < 0.4 ? `${random.choice(modifiers)} ${head}` : head;
}

/** Words that no model would extract, such as "further perigastral evaluation". */
export function filler(random: Random): string {
  const adjective = `${stemAt(zipf(random, RANKS))}al`;
  return `${random.choice(PLAIN_WORDS)} ${adjective} ${random.choice(PLAIN_NOUNS)}`;
}

export function dose(random: Random): string {
  return `${(1 + random.below(40)) * 25} ${random.choice(["mg", "mg", "µg", "mg/m²", "IU"])}`;
}

export function measurement(random: Random): string {
  const unit = random.choice(["mg/dL", "mmol/L", "× 10⁹/L", "U/L", "µmol/L", "g/dL", "%", "°C"]);
  return `${(random.below(2000) / 10).toFixed(1)} ${unit}`;
}
