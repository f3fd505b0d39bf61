import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { editorArguments, editorEnvironment } from "../../scripts/code-server.mjs";
import { codeServer } from "./programs";

/** Packages the extension and installs it once. Every test then uses that folder of extensions. */
export default function setup({ provide }) {
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), "overread-editor-"));
  const vsix = path.join(profile, "overread.vsix");
  execFileSync(process.execPath, ["scripts/package.mjs", vsix]);
  const args = [...editorArguments(profile), "--install-extension", vsix];
  execFileSync(codeServer(), args, { env: editorEnvironment(codeServer()) });
  provide("extensions", path.join(profile, "extensions"));
  return () => fs.rmSync(profile, { recursive: true, force: true });
}
