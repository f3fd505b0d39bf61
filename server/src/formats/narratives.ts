import fs from "node:fs";
import path from "node:path";
import { causeOf } from "../problem";
import type { Unsaved } from "./bytes";
import { decodeText, hasUtf8Mark, utf16Encoding } from "./encoding";
import { indexOf } from "./narrative-index";
import type { Fields } from "./native/mapping";
import type { Report } from "./record";

export interface FoundNarrative {
  readonly file: string;
  readonly text: string;
  readonly hadByteOrderMark?: boolean;
}

/** `note`, for `note.extractions.json` or `note.jsonl`. */
export function stemOf(file: string): string {
  return path.basename(file).replace(/(\.extractions)?\.[^.]*$/i, "");
}

/** The text file that holds the narrative of an extractions file without one. */
export function textFileBeside(file: string): string {
  return path.join(path.dirname(file), `${stemOf(file)}.txt`);
}

/** The names that it may have. A reply that was saved as a text file is not its own narrative. */
export function textFilesBeside(file: string): string[] {
  const name = textFileBeside(file);
  return [name, name.replace(/txt$/, "TXT")].filter((it) => it !== path.normalize(file));
}

/** Finds the narrative of a record that has none: in the file beside it, or elsewhere by its id. */
export class Narratives {
  constructor(
    readonly shelves: readonly string[],
    private readonly report: Report,
    private readonly unsaved?: Unsaved,
    private readonly fields: Fields = {},
  ) {}

  async find(file: string, id: string | undefined): Promise<FoundNarrative | undefined> {
    const beside = textFilesBeside(file).reduce<FoundNarrative | undefined>(
      (found, it) => found ?? this.#readText(it),
      undefined,
    );
    if (beside || id === undefined) return beside;
    for (const shelf of this.shelves) {
      const entry = (await indexOf(shelf, this.fields, this.report))(id.trim());
      if (entry)
        return "text" in entry ? { file: shelf, text: entry.text } : this.#readText(entry.file);
    }
    return undefined;
  }

  #readText(file: string): FoundNarrative | undefined {
    const edited = this.unsaved?.(file);
    if (edited !== undefined) return { file, text: edited };
    if (!fs.existsSync(file)) return undefined;
    try {
      const bytes = fs.readFileSync(file);
      const hadByteOrderMark = hasUtf8Mark(bytes) || utf16Encoding(bytes) !== undefined;
      return { file, text: decodeText(bytes), hadByteOrderMark };
    } catch (error) {
      this.report({ file, message: causeOf(error) });
      return undefined;
    }
  }
}
