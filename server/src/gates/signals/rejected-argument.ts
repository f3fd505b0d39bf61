import { entitiesNamed, entityOf } from "../../documents/links";
import { Narrative } from "../../documents/narrative";
import type { Subject } from "../../documents/subject";
import { quote } from "../../documents/wording";
import type { History, HistorySignal } from "../signal";

export const rejectedArgument: HistorySignal = {
  code: "rejected-argument",
  docs: {
    what: "A reviewer has rejected an entity that this relation or answer rests on. Where the document has the same words as several entities and does not say which is meant, all of them.",
    why: "What is built on a wrong entity is usually wrong too, and is easily overlooked.",
    example: "`azithromycin TREATS pneumonia`, after `azithromycin` was rejected.",
  },
  check(subject, history) {
    const words = rejectedWordsOf(subject, history);
    if (words === undefined) return undefined;
    return {
      tier: "downgrade",
      message: `It rests on ${quote(words)}, which a reviewer rejected.`,
    };
  },
};

function rejectedWordsOf(
  { claim, places, scene }: Subject,
  { isRejected }: History,
): string | undefined {
  const allRejected = (words: string): boolean => {
    const named = entitiesNamed(scene, words);
    return named.length > 0 && named.every(isRejected);
  };
  if (claim.kind === "relation") {
    return [claim.head, claim.tail].find((argument, index) => {
      const entity =
        argument.entity === undefined ? undefined : entityOf(scene, argument, places[index]);
      return entity ? isRejected(entity) : allRejected(argument.text);
    })?.text;
  }
  if (claim.kind === "entity") return undefined;
  const answer = new Narrative(claim.answer);
  return scene.subjects
    .flatMap((it) => (it.claim.kind === "entity" && isRejected(it) ? [it.claim.text] : []))
    .find((words) => answer.find(words).length > 0 && allRejected(words));
}
