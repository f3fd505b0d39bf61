/** Text that some layer might take for markup, a command, a query, a path or a prototype. */
export const HOSTILE_WORDS = [
  "<img src=x class=injected> [run](command:workbench.action.quit) $(zap) `x`",
  "../../a'); DROP TABLE patterns;--",
  "__proto__",
  "constructor",
];

/** A document with these words in every field that holds text. */
export const hostile = (words, verdict) => ({
  id: words,
  text: `Seen with ${words} today.`,
  entities: [
    { id: words, text: words, type: words, assertion: words, concept: words, verdict },
    { text: `${words} invented`, type: words, verdict },
  ],
  relations: [
    { head: words, head_type: words, type: words, tail: "today", tail_type: words, verdict },
  ],
  questions: [{ question: words, answer: words, category: words, verdict }],
});
