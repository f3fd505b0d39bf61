import { eventually, rangeOf, startServer, textIn } from "./lsp";
import { project } from "./notes";

/** A folder with these files, with the command line and a language server on it. */
export async function session(files, options) {
  const made = project(files);
  return { ...made, server: await startServer(made.root, options) };
}

/** The flags on an open document, each as its code and the words that it underlines. */
export const flagsOn = (server, uri, text) =>
  eventually(() =>
    server
      .diagnostics(uri)
      ?.filter(({ severity, code }) => severity <= 2 && code !== "learned-risk")
      .map(({ code, range }) => [code, textIn(text, range)]),
  );

export const actionsAt = (server, uri, text, words) =>
  server.at("codeAction", uri, { range: rangeOf(text, words), context: { diagnostics: [] } });

/** Runs the action on some words whose title starts so. */
export async function act(server, uri, text, words, title) {
  const actions = await actionsAt(server, uri, text, words);
  return server.execute(actions.find((it) => it.title.startsWith(title)).command);
}

/** The hover on some words, without Markdown's escapes. */
export async function hoverAt(server, uri, text, words) {
  const hover = await server.at("hover", uri, { position: rangeOf(text, words).start });
  return hover?.contents.value.replace(/\\(.)/g, "$1");
}
