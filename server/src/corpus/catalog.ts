import { oneLine, shorten } from "../documents/wording";
import { stampOf, type Unsaved } from "../formats/bytes";
import { textFileBeside } from "../formats/narratives";
import { readRecordAt, type ReadOptions } from "../formats/read";
import type { Bookmark, SourceRecord } from "../formats/record";
import { describeError, type Problem } from "../problem";
import { scan } from "./scan";

/** Names a document in a way that survives edits to its file. */
export interface DocumentRef {
  readonly file: string;
  readonly title: string;
  /** How many documents with this title come before it in the file. */
  readonly copy: number;
}

export interface Contents {
  readonly documents: ReadonlyMap<string, Listed>;
  readonly problems: readonly Problem[];
}

export interface Listed {
  readonly ref: DocumentRef;
  readonly position: Bookmark;
  readonly opening: string;
  readonly narrativeFile?: string;
}

type Settings = Pick<ReadOptions, "fields">;

/** Which documents each file has and where, so that one can be read without the others. */
export class Catalog {
  readonly #files = new Map<string, { version: Version; contents: Promise<Contents> }>();

  constructor(private readonly unsaved?: Unsaved) {}

  /** The same promise for as long as the file and its narratives stay the same. */
  contentsOf(
    file: string,
    narratives: readonly string[],
    { fields }: Settings = {},
  ): Promise<Contents> {
    const inputs = [file, textFileBeside(file), ...narratives];
    const stamps = inputs.map((input) => this.unsaved?.(input) ?? stampOf(input));
    const version = [...stamps, JSON.stringify(fields ?? {})];
    const known = this.#files.get(file);
    if (known && isSame(known.version, version)) return known.contents;
    const contents = this.#list(file, { narratives, fields });
    this.#files.set(file, { version, contents });
    return contents;
  }

  /** `unsaved` may add edits to a narrative, which move no document. */
  async read(
    ref: DocumentRef,
    narratives: readonly string[],
    { fields, unsaved = this.unsaved }: Settings & Pick<ReadOptions, "unsaved"> = {},
  ): Promise<SourceRecord | undefined> {
    const listed = (await this.contentsOf(ref.file, narratives, { fields })).documents.get(
      nameOf(ref),
    );
    const options = { narratives, fields, report: () => undefined, unsaved };
    return listed && readRecordAt(ref.file, listed.position, options);
  }

  async #list(file: string, reading: Omit<ReadOptions, "report">): Promise<Contents> {
    const documents = new Map<string, Listed>();
    const problems: Problem[] = [];
    const refer = referrer();
    const report = (problem: Problem): void => void problems.push(problem);
    try {
      for await (const record of scan([file], { ...reading, report, unsaved: this.unsaved })) {
        const ref = refer(record);
        const opening = shorten(oneLine(record.document.text.slice(0, 200)), 100);
        const { position, narrativeFile } = record;
        documents.set(nameOf(ref), { ref, position, opening, narrativeFile });
      }
    } catch (error) {
      report({ file, message: describeError(error) });
    }
    return { documents, problems };
  }
}

/** Gives the records of one file their references. It must see each of them, in order. */
export function referrer(): (record: SourceRecord) => DocumentRef {
  const seen = new Map<string, number>();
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

type Version = readonly (string | undefined)[];

function isSame(a: Version, b: Version): boolean {
  return a.length === b.length && a.every((part, index) => part === b[index]);
}
