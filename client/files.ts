import os from "node:os";
import path from "node:path";
import { Uri, window, workspace } from "vscode";
import * as z from "zod";
import { saveRequest } from "../server/src/protocol/output";
import { askingToReplace, consentFromDialog } from "./replace";
import type { Server } from "./server";

const sourceItem = z.object({ uri: z.string() });

/** The files that a menu's command was given, as URIs or as the tree items of sources. */
export function urisAmong(clicked: unknown, selected: unknown): Uri[] {
  const given: unknown[] = Array.isArray(selected) ? selected : [clicked];
  return given.flatMap((argument) => {
    if (argument instanceof Uri) return [argument];
    const item = sourceItem.safeParse(argument).data;
    return item ? [Uri.parse(item.uri)] : [];
  });
}

/** Where a file dialog opens. */
export function startingFolder(): Uri {
  return workspace.workspaceFolders?.[0]?.uri ?? Uri.file(os.homedir());
}

interface Saved {
  readonly name: string;
  /** The name of the file's type. */
  readonly kind: string;
  readonly content: string;
  /** The addresses of what it was made from. */
  readonly inputs?: string[];
}

/** Asks where to save some text, and says where it went. */
export async function saveAs(
  server: Server,
  { name, kind, content, inputs }: Saved,
): Promise<Uri | undefined> {
  const filters = { [kind]: [path.extname(name).slice(1)] };
  const uri = await window.showSaveDialog({
    defaultUri: Uri.joinPath(startingFolder(), name),
    filters,
  });
  if (!uri) return undefined;
  // From a remote window one can save to one's own computer, which the server does not reach.
  if (uri.scheme !== "file")
    return workspace.fs.writeFile(uri, Buffer.from(content)).then(() => uri);
  const params = { uri: uri.toString(), content, inputs };
  return askingToReplace(
    (consent) => server.request(saveRequest, { ...params, consent }).then(() => uri),
    await consentFromDialog(uri),
  );
}

export async function saveFigure(server: Server, name: string, svg: string): Promise<void> {
  await saveAs(server, { name: `${name}.svg`, kind: "SVG", content: svg });
}
