import type { SourceRecord } from "../formats/record";

/** Names a document in a way that survives edits to its file. */
export interface DocumentRef {
  readonly file: string;
  readonly title: string;
  /** How many documents with this title come before it in the file. */
  readonly copy: number;
}

/** Gives the records of one file their references. It must see each after the `earlier`, in order. */
export function referrer(
  earlier: readonly DocumentRef[] = [],
): (record: SourceRecord) => DocumentRef {
  const seen = new Map(earlier.map(({ title, copy }) => [title, copy + 1]));
  return ({ file, document: { title } }) => {
    const copy = seen.get(title) ?? 0;
    seen.set(title, copy + 1);
    return { file, title, copy };
  };
}

/** Unique within a file. */
export function nameOf({ title, copy }: DocumentRef): string {
  return `${copy} ${title}`;
}
