import { perScene } from "../documents/subject";
import { totalOf, type Count } from "../memory/counts";

const FAILING = { share: 0.3, verdicts: 10 };
const DIFFICULT = 0.3;

/** Whether a category's answers fail often, over enough verdicts to tell. */
export function failsOften(category: Count): boolean {
  const verdicts = totalOf(category);
  return verdicts >= FAILING.verdicts && category.fails / verdicts >= FAILING.share;
}

/** Whether many of a document's entities and relations failed. Unset if none has a verdict. */
export const isDifficult = perScene(({ document }): boolean | undefined => {
  const judged = document.candidates.filter((it) => it.verdict && it.claim.kind !== "question");
  if (judged.length === 0) return undefined;
  return judged.filter(({ verdict }) => verdict !== "pass").length / judged.length >= DIFFICULT;
});
