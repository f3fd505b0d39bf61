import { createHash } from "node:crypto";
import { mentionsOf, type Claim, type Document } from "./document";

// Journals hold keys' parts, not keys. What these functions make of the parts is a stored format.

/** All that tells one candidate from every other, whatever its file or position. */
export interface Identity {
  readonly document: string;
  readonly narrative: string;
  readonly claim: Claim;
  /** How many identical claims come before it in its document. */
  readonly rank: number;
}

export function keyOf({ document, narrative, claim, rank }: Identity): string {
  return JSON.stringify([document, narrative, rank]) + contentOf(claim);
}

/** What a claim says, without the handles that change when a model is run again. */
export function contentOf(claim: Claim): string {
  const mentions = mentionsOf(claim).map(({ text, type, offsets = [] }) => [
    text,
    type,
    ...offsets.flatMap(({ start, end }) => [start, end]),
  ]);
  const words =
    claim.kind === "question" ? [claim.question, claim.answer, claim.category] : [claim.type];
  return JSON.stringify([claim.kind, mentions, words, claim.assertion, claim.concept]);
}

/** The same for a narrative however an editor or git has saved its line ends. */
export function narrativeHash(text: string): string {
  return hash(text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"));
}

/** The same for two documents that would teach the same, in whatever order they list it. */
export function contentHash({ id, text, candidates }: Document): string {
  const judged = candidates.map(
    ({ claim, verdict, source, errorClass, confidence }) =>
      contentOf(claim) + JSON.stringify([verdict, source, errorClass, confidence]),
  );
  return hash(JSON.stringify([id, narrativeHash(text), judged.sort()]));
}

export function hash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}
