import { LRUCache } from "lru-cache";
import { remember } from "../documents/group";
import { stampOf, type Unsaved } from "../formats/bytes";
import { textFileBeside } from "../formats/narratives";
import { readRecordAt } from "../formats/read";
import type { SourceRecord } from "../formats/record";
import type { IndexFile, Keeper } from "../store/index-file";
import { continues, extentOf, isLarge } from "../formats/extent";
import { asSeen } from "./blind";
import { listingFile, pack, unpack, type KeptListing, type Origin } from "./kept-listing";
import { Listing, type Earlier, type Listed } from "./listing";
import type { Pace } from "./pace";
import type { DocumentRef } from "./refs";
import type { ScanOptions } from "./scan";

export type Settings = Pick<ScanOptions, "narratives" | "fields" | "sight"> & Keeper;

/** Without a pace, every file counts as small. */
type Mode =
  | { readonly unsaved: Unsaved; readonly pace?: undefined }
  | { readonly unsaved?: undefined; readonly pace: Pace };

interface Known {
  /** The file's stamp or unsaved text, then those of its narratives, then the fields and who is erased. */
  readonly version: readonly (string | undefined)[];
  readonly listing: Listing;
  /** Set for a large file. */
  readonly large?: { readonly origin: Origin; readonly stop: AbortController };
}

/** Which documents each file has and where, so that one can be read without the others. */
export class Catalog {
  readonly #files = new Map<string, Known>();
  readonly #kept = new Map<string, IndexFile<KeptListing>>();

  /** The same record is handed out again, so that what was worked out about it can be kept too. */
  readonly #recent = new LRUCache<Listed, SourceRecord>({
    max: 128,
    maxSize: 16e6,
    sizeCalculation: ({ json, document }) => json.length + document.text.length,
  });

  constructor(private readonly mode: Mode) {}

  /** The same for as long as the file and its narratives are. That of a large file may still be filling. */
  async listingOf(file: string, settings: Settings): Promise<Listing> {
    const inputs = [file, textFileBeside(file), ...settings.narratives];
    const stamps = inputs.map((input) => this.mode.unsaved?.(input) ?? stampOf(input));
    const version = [...stamps, JSON.stringify(settings.fields ?? {}) + settings.erased.digest];
    let known = this.#files.get(file);
    if (!known || !isSame(known.version, version)) {
      known?.large?.stop.abort();
      this.#files.set(file, (known = this.#list(file, settings, version)));
    }
    if (!known.large) await known.listing.until(() => undefined);
    return known.listing;
  }

  /** `unsaved` may add edits to a narrative, which move no document. */
  async read(
    ref: DocumentRef,
    settings: Settings,
    unsaved = this.mode.unsaved,
  ): Promise<SourceRecord | undefined> {
    const listing = await this.listingOf(ref.file, settings);
    const number = this.mode.pace?.isPaused
      ? listing.numberOf(ref)
      : await listing.until(() => listing.numberOf(ref));
    const listed = listing.documents[number ?? -1];
    const { narratives, fields } = settings;
    const options = { narratives, fields, report: () => undefined, unsaved };
    if (!listed) return undefined;
    const record =
      this.#recent.get(listed) ?? (await readRecordAt(ref.file, listed.position, options));
    // A narrative's own file can change, or be edited, without a new listing.
    if (record && !record.narrativeFile) this.#recent.set(listed, record);
    return record && asSeen(record, settings.sight);
  }

  /** Stops listing the files that are not among these. */
  retain(files: readonly string[]): void {
    for (const [file, { large }] of this.#files) {
      if (!large || files.includes(file)) continue;
      this.#kept.get(file)?.flush();
      large.stop.abort();
      this.#files.delete(file);
    }
  }

  flush(): void {
    for (const kept of this.#kept.values()) kept.flush();
  }

  #list(
    file: string,
    { narratives, fields, store, erased }: Settings,
    version: Known["version"],
  ): Known {
    const { unsaved, pace } = this.mode;
    if (!pace || !isLarge(file)) {
      const listing = new Listing(file);
      void listing.fill({ narratives, fields, erased, unsaved });
      return { version, listing };
    }
    if (this.#kept.get(file)?.isOutdated) this.#kept.delete(file);
    const kept = remember(this.#kept, file, () => listingFile({ store, erased }, file));
    const origin = { setting: JSON.stringify(version.slice(1)), extent: extentOf(file) };
    const { earlier, isWhole } = this.#earlier(file, origin, kept);
    const [listing, stop] = [new Listing(file, earlier), new AbortController()];
    const { signal } = stop;
    // A listing that was stopped counts as complete, and must never be saved as that.
    const save = (): void => {
      if (!signal.aborted)
        kept.save(() => ({
          ...pack(listing, origin),
          ...(signal.aborted && { isComplete: false }),
        }));
    };
    if (isWhole) listing.close();
    else void listing.fill({ narratives, fields, erased, signal }, pace, save).then(save);
    return { version, listing, large: { origin, stop } };
  }

  /** What this server, or else an earlier one, listed of the file, if that still holds. */
  #earlier(
    file: string,
    now: Origin,
    kept: IndexFile<KeptListing>,
  ): { earlier?: Earlier; isWhole?: boolean } {
    const holds = ({ setting, extent }: Origin): boolean =>
      setting === now.setting && continues(file, extent);
    const known = this.#files.get(file);
    if (known?.large) return holds(known.large.origin) ? { earlier: known.listing } : {};
    const saved = kept.read();
    if (!saved || !holds(saved)) return {};
    const isWhole = saved.isComplete && saved.extent.stamp === now.extent.stamp;
    return { earlier: unpack(file, saved), isWhole };
  }
}

function isSame(a: Known["version"], b: Known["version"]): boolean {
  return a.length === b.length && a.every((part, index) => part === b[index]);
}
