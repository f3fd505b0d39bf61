import { oneLine, shorten } from "../documents/wording";
import { stampOf, type Unsaved } from "../formats/bytes";
import type { Position } from "../formats/json/split";
import { textFileBeside } from "../formats/narratives";
import { readRecordAt } from "../formats/read";
import type { SourceRecord } from "../formats/record";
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
  readonly position: Position;
  readonly opening: string;
}

/** Which documents each file has and where, so that one can be read without the others. */
export class Catalog {
  readonly #files = new Map<string, { version: Version; contents: Promise<Contents> }>();

  constructor(private readonly unsaved?: Unsaved) {}

  /** The same promise for as long as the file and its narratives stay the same. */
  contentsOf(file: string, narratives: readonly string[]): Promise<Contents> {
    const inputs = [file, textFileBeside(file), ...narratives];
    const version = inputs.map((input) => this.unsaved?.(input) ?? stampOf(input));
    const known = this.#files.get(file);
    if (known && isSame(known.version, version)) return known.contents;
    const contents = this.#list(file, narratives);
    this.#files.set(file, { version, contents });
    return contents;
  }

  async read(ref: DocumentRef, narratives: readonly string[]): Promise<SourceRecord | undefined> {
    const listed = (await this.contentsOf(ref.file, narratives)).documents.get(nameOf(ref));
    const options = { narratives, report: () => undefined, unsaved: this.unsaved };
    return listed && readRecordAt(ref.file, listed.position, options);
  }

  async #list(file: string, narratives: readonly string[]): Promise<Contents> {
    const documents = new Map<string, Listed>();
    const problems: Problem[] = [];
    const refer = referrer();
    const report = (problem: Problem): void => void problems.push(problem);
    try {
      for await (const record of scan([file], { narratives, report, unsaved: this.unsaved })) {
        const ref = refer(record);
        const opening = shorten(oneLine(record.document.text.slice(0, 200)), 100);
        documents.set(nameOf(ref), { ref, position: record.position, opening });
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
