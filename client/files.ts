import os from "node:os";
import path from "node:path";
import { Uri, window, workspace } from "vscode";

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
