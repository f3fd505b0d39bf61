import { mentionsOf } from "../../documents/document";
import { quote } from "../../documents/wording";
import type { EvidenceSignal } from "../signal";

export const notInText: EvidenceSignal = {
  code: "not-in-text",
  docs: {
    what: "An entity or a relation's argument is absent from the narrative, after folding case, accents, spaces, quotes and Unicode forms. Unless its offsets match, only whole words and numbers count.",
    why: "The model invented it, or reworded what the narrative says.",
    example: "`pneumonia`, from a note that says only “cough and fever”.",
  },
  check({ claim, places }) {
    const absent = mentionsOf(claim).filter((_, index) => !places[index]);
    if (absent.length === 0) return undefined;
    const words = absent.map(({ text }) => quote(text)).join(" and ");
    const verb = absent.length > 1 ? "are" : "is";
    return { tier: "downgrade", message: `${words} ${verb} not in the narrative.` };
  },
};
