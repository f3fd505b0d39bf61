import { keyOf } from "../../documents/identity";
import { setScene, type Subject } from "../../documents/subject";
import { isSettled, type Decision, type Decisions } from "../../review/decisions";
import { resultOf } from "../../review/result";
import { identityOf, type Located } from "../located";
import { replaces, signatureOf } from "../signature";

/** A candidate with what the reviewers' work says of it. */
export interface Marked {
  readonly subject: Subject;
  readonly decision?: Decision;
  /** Unset while that is not known. A corrected candidate was wrong. */
  readonly isRight?: boolean;
}

export interface MarkedDocument extends Located {
  readonly candidates: readonly Marked[];
  /** Only in a signed-off document: all that should have been extracted, by signature. */
  readonly expected?: ReadonlyMap<string, Subject>;
}

/**
 * A signed-off document has been read for omissions. So a candidate there that nobody decided, as
 * one from a later run, is right if the reviewed result has it. Otherwise it is wrong, unless its
 * words await a ruling.
 */
export function mark(located: Located, decisions: Decisions): MarkedDocument {
  const scene = setScene(located.document);
  const identity = scene.subjects[0] ?? identityOf(located.document);
  const decided = scene.subjects.map((subject) => {
    const decision = decisions.of(subject);
    const isRight = isSettled(decision) ? decision.item.decision === "keep" : undefined;
    return { subject, decision, isRight };
  });
  if (decisions.signOffsOf(identity).length === 0) return { ...located, candidates: decided };

  const kept = decided.filter(({ isRight }) => isRight).map(({ subject }) => subject);
  const keys = new Set(kept.map(keyOf));
  const others = decisions.in(identity).filter(({ item }) => !keys.has(keyOf(item)));
  const expected = new Map(
    [...kept, ...resultOf(scene, others)].map((it) => [signatureOf(it), it]),
  );
  const open = resultOf(scene, others.filter((it) => !isSettled(it)).map(asIfKept));
  const judge = (subject: Subject): boolean | undefined => {
    if (expected.has(signatureOf(subject))) return true;
    return open.some((it) => replaces(subject, it)) ? undefined : false;
  };
  const candidates = decided.map((it) =>
    it.decision ? it : { ...it, isRight: judge(it.subject) },
  );
  return { ...located, candidates, expected };
}

function asIfKept(decision: Decision): Decision {
  return { ...decision, item: { ...decision.item, decision: "keep" } };
}
