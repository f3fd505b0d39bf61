import os from "node:os";
import path from "node:path";
import { Uri, window, workspace } from "vscode";
import { z } from "zod";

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

/** Asks where to save some text, and says where it went. `kind` names the file's type. */
export async function saveAs(
  name: string,
  kind: string,
  content: string,
): Promise<Uri | undefined> {
  const filters = { [kind]: [path.extname(name).slice(1)] };
  const uri = await window.showSaveDialog({
    defaultUri: Uri.joinPath(startingFolder(), name),
    filters,
  });
  if (uri) await workspace.fs.writeFile(uri, Buffer.from(content));
  return uri;
}

export async function saveFigure(name: string, svg: string): Promise<void> {
  await saveAs(`${name}.svg`, "SVG", svg);
}
