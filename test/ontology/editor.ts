import { TextDocument } from "vscode-languageserver-textdocument";
import { jsonLines } from "../support/folder";
import { eventually, rangeOf } from "../support/lsp";
import { session } from "../support/session";
import { noteWith, SCHEMA } from "./support";

export const [FILE, CORPUS] = ["my.ontology", "a.extractions.jsonl"];

export const NOTES = [
  noteWith("a", "Test TREATS Symptom", "Drug alleviates Symptoms pass", "Drug EASES Symptom"),
  noteWith("b", "Test TREATS Symptom fail", "Drug CAUSES Symptom", "Symptom CAUSES Test"),
];

/** A server on a project with its own ontology and two notes. */
export async function ontologySession(files = {}) {
  const made = await session(
    { "overread.json": { ontology: FILE }, [FILE]: SCHEMA, [CORPUS]: jsonLines(NOTES), ...files },
    { options: { reviewer: "tester", commandLinks: true } },
  );
  const { server } = made;
  return {
    ...made,
    /** A request at the first occurrence of some words in the ontology. */
    ask: (method, words, more = {}, text = SCHEMA) =>
      server.at(method, FILE, { position: rangeOf(text, words).start, ...more }),
    /** The titles of the lenses, by their line's text. */
    async lenses(text = SCHEMA, file = FILE) {
      const titles = {};
      for (const { range, command } of await server.at("codeLens", file)) {
        (titles[text.split("\n")[range.start.line]] ??= []).push(command.title);
      }
      return titles;
    },
    violationsOn: (page) =>
      eventually(
        () => server.diagnostics(page)?.filter(({ code }) => code === "ontology-violation").length,
      ),
  };
}

export const applied = (text, edits) =>
  TextDocument.applyEdits(TextDocument.create("", "", 0, text), edits);
