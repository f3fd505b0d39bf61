import { totalOf, type Count } from "../../memory/counts";

/** "11 of 12". Soft verdicts and weaker sources count for less than one, and then it says "about". */
export function describeRecord(seen: Count): string {
  const numbers = [seen.fails, totalOf(seen)];
  const record = numbers.map((it) => Math.round(it).toLocaleString("en")).join(" of ");
  return numbers.every(Number.isInteger) ? record : `about ${record}`;
}

export function sentence(words: string): string {
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;
}
