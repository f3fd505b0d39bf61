import path from "node:path";
import { uriOf } from "./addresses";

/** The bundle lies in `dist`, beside the docs that are shipped with it. */
const REFERENCE = path.join(__dirname, "..", "docs", "signals.md");

/** A link to a signal's entry in the reference. VS Code shows it as a preview, through a command. */
export function docsLink(code: string, commandLinks: boolean): string {
  return commandLinks ? commandUri("overread.explainSignal", code) : `${uriOf(REFERENCE)}#${code}`;
}

export function commandUri(command: string, ...args: unknown[]): string {
  const query = encodeURIComponent(JSON.stringify(args));
  return `command:${command}?${query.replaceAll("(", "%28").replaceAll(")", "%29")}`;
}
