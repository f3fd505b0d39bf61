import { createHash } from "node:crypto";
import { scan } from "../corpus/scan";
import type { Document } from "../documents/document";
import { contentHash, hash } from "../documents/identity";
import { stampOf } from "../formats/bytes";
import { readTextFile } from "../formats/json/file";
import type { Report } from "../formats/record";
import type { SourceState } from "../store/database";
import { readingOf, storedPath, type Project } from "./project";

/** What a file has to teach, in a form that shows when that changes. */
export interface Survey extends Pick<SourceState, "digest" | "stamps"> {
  /** How many documents have verdicts. */
  readonly documents: number;
}

/** Reads a file of extractions, handing each document with verdicts to `visit`. */
export async function survey(
  project: Project,
  file: string,
  report: Report,
  visit?: (document: Document, hash: string) => void,
): Promise<Survey> {
  const stamps = stampsOf(project, file);
  const digest = createHash("sha256");
  let documents = 0;
  for await (const record of scan([file], { ...readingOf(project), report })) {
    const { document, narrativeFile } = record;
    if (!hasVerdicts(document)) continue;
    if (narrativeFile)
      stamps[storedPath(project.store, narrativeFile)] ??= stampOf(narrativeFile) ?? "";
    const content = contentHash(document);
    digest.update(content);
    documents++;
    visit?.(document, content);
  }
  return { digest: digest.digest("hex").slice(0, 32), stamps, documents };
}

/** A memory file has no documents, and is known by its text. */
export function surveyMemoryFile(project: Project, file: string): Survey {
  return { stamps: stampsOf(project, file), digest: hash(readTextFile(file)), documents: 0 };
}

export function hasVerdicts({ candidates }: Document): boolean {
  return candidates.some(({ verdict }) => verdict);
}

function stampsOf({ store }: Project, file: string): Record<string, string> {
  return { [storedPath(store, file)]: stampOf(file) ?? "" };
}
