import fs from "node:fs";
import type { Document } from "../../server/src/documents/document";
import { dataPath } from "../../test/support/data";

interface Task {
  nct_id: string;
  text: string;
  answer: string;
  spans?: { start: number; end: number; label: string }[];
}

/** One person's entities, each passed if the other person marked it too. */
export function disagreements(judged: string, judge: string): Document[] {
  const others = readTasks(judge);
  return [...readTasks(judged).values()].flatMap(({ nct_id: id, text, spans = [] }) => {
    const other = others.get(id);
    if (other?.text !== text) return [];
    const candidates = spans.map(({ start, end, label: type }, index) => {
      const words = Array.from(text).slice(start, end).join("");
      const agreed = other.spans?.some(
        (it) => it.start === start && it.end === end && it.label === type,
      );
      return {
        id: `e${index + 1}`,
        claim: { kind: "entity", text: words, type, offsets: [{ start, end }] },
        verdict: agreed ? "pass" : "fail",
      } as const;
    });
    return [{ id, title: id, text, candidates }];
  });
}

function readTasks(annotator: string) {
  const file = dataPath("two-annotators", `${annotator}.prodigy.jsonl`);
  const lines = fs.readFileSync(file, "utf8").trim().split("\n");
  const tasks = lines.map((line) => JSON.parse(line) as Task);
  return new Map(tasks.filter(({ answer }) => answer === "accept").map((it) => [it.nct_id, it]));
}
