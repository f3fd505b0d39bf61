import * as vscode from "vscode";
import { PAGE_SCHEME, pageRequest } from "../server/src/protocol/review";
import { messageOf } from "./commands";
import type { Server } from "./server";

/**
 * Serves pages as files, which VS Code opens again after a restart. It offers no quick fixes in a
 * read-only editor, so pages count as writable, and an edit is taken back at once.
 */
export function registerPages(context: vscode.ExtensionContext, server: Server): void {
  const pages = new Pages(server);

  context.subscriptions.push(
    vscode.workspace.registerFileSystemProvider(PAGE_SCHEME, pages, {
      isCaseSensitive: true,
    }),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.uri.scheme === PAGE_SCHEME && document.isDirty) void pages.restore(document);
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => pages.forget(uri)),
    server.onDidChange(() => pages.refresh()),
  );
}

interface Loaded {
  readonly text: string;
  readonly mtime: number;
}

class Pages implements vscode.FileSystemProvider {
  readonly #changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly #loaded = new Map<string, Loaded>();
  readonly onDidChangeFile = this.#changed.event;

  constructor(private readonly server: Server) {}

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    const { text, mtime } = await this.#load(uri);
    return { type: vscode.FileType.File, ctime: 0, mtime, size: Buffer.byteLength(text) };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    return Buffer.from((await this.#load(uri)).text);
  }

  /** Loading a page again announces it if its text has changed. */
  refresh(): void {
    for (const { uri } of vscode.workspace.textDocuments) {
      if (uri.scheme === PAGE_SCHEME) this.#load(uri).catch(() => undefined);
    }
  }

  /** Saving writes nothing, and makes the editor willing to load the page again. */
  async restore(document: vscode.TextDocument): Promise<void> {
    const { uri } = document;
    vscode.window.setStatusBarMessage("$(lock) Overread never changes a narrative.", 4000);
    await document.save();
    const known = this.#loaded.get(uri.toString());
    if (known) this.#loaded.set(uri.toString(), { ...known, mtime: known.mtime + 1 });
    this.#changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
  }

  forget(uri: vscode.Uri): void {
    this.#loaded.delete(uri.toString());
  }

  watch(): vscode.Disposable {
    return new vscode.Disposable(() => undefined);
  }

  readDirectory(): [] {
    return [];
  }

  readonly createDirectory = refuse;
  readonly writeFile = (): void => undefined;
  readonly delete = refuse;
  readonly rename = refuse;

  async #load(uri: vscode.Uri): Promise<Loaded> {
    const { text } = await this.server
      .request(pageRequest, { uri: uri.toString() })
      .catch((error: unknown) => {
        throw vscode.FileSystemError.Unavailable(messageOf(error));
      });
    const known = this.#loaded.get(uri.toString());
    if (known?.text === text) return known;
    const loaded = { text, mtime: Date.now() };
    this.#loaded.set(uri.toString(), loaded);
    if (known) this.#changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
    return loaded;
  }
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}
