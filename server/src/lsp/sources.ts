import { z } from "zod";
import { nameOf, type Contents } from "../corpus/catalog";
import { UserError } from "../problem";
import {
  addSourcesRequest,
  changedNotification,
  documentsRequest,
  removeSourceRequest,
  sourcesRequest,
  type Progress,
  type SourceView,
} from "../protocol/review";
import { isOpen } from "../workspace/check";
import type { Knowledge } from "../workspace/knowledge";
import { isInside, within } from "../workspace/project";
import { addSources, removeSource } from "../workspace/sources";
import { fileOf, locationOf, pageUri, uriOf, uriSchema } from "./addresses";
import type { Context } from "./context";
import { answer, debounced, serve } from "./requests";
import type { Snapshot } from "./review";

const MOST_PROBLEMS = 100;

/** The files under review and their documents, each with its open flags. */
export function serveSources(context: Context): void {
  const { connection, review, library } = context;
  const counted = countInBackground(context);

  const describe = async (snapshot: Snapshot, file: string): Promise<SourceView> => {
    const { root, sources } = snapshot.project;
    const { documents, problems } = await library.contentsOf(snapshot, file);
    const each = counted.get(file)?.progress;
    return {
      uri: uriOf(file),
      name: within(root, file),
      documents: documents.size,
      progress: each && sum([...each.values()]),
      problems: problems
        .filter((it) => !it.isNotice)
        .slice(0, MOST_PROBLEMS)
        .map((it) => ({ message: it.message, location: locationOf(it) })),
      isAdded: sources.some((source) => isInside(source, file)),
    };
  };

  connection.onRequest(sourcesRequest, () =>
    answer(async () => {
      const snapshot = await review.snapshot();
      const views: SourceView[] = [];
      for (const file of snapshot.files) views.push(await describe(snapshot, file));
      return views;
    }),
  );

  serve(connection, documentsRequest, uriSchema, async ({ uri }) => {
    const file = pathOf(uri);
    const { documents } = await library.contentsOf(await review.snapshot(), file);
    return Array.from(documents, ([name, { ref, opening }]) => ({
      page: pageUri(ref),
      title: ref.title,
      opening,
      progress: counted.get(file)?.progress.get(name),
    }));
  });

  serve(
    connection,
    addSourcesRequest,
    z.object({ uris: z.array(z.string()) }),
    async ({ uris }) => {
      await review.reload();
      const [file] = await addSources((await review.snapshot()).project, uris.map(pathOf));
      await review.reload({ search: true });
      const contents = file ? await library.contentsOf(await review.snapshot(), file) : undefined;
      const [first] = contents?.documents.values() ?? [];
      return { page: first && pageUri(first.ref) };
    },
  );

  serve(connection, removeSourceRequest, uriSchema, async ({ uri }) => {
    await review.reload();
    await removeSource((await review.snapshot()).project, pathOf(uri));
    await review.reload();
    return null;
  });
}

interface Counted {
  readonly knowledge: Knowledge;
  readonly contents: Contents;
  readonly progress: ReadonlyMap<string, Progress>;
}

/** Checks every file after each change, and keeps the old figures until the new ones are in. */
function countInBackground({ connection, review, library }: Context): ReadonlyMap<string, Counted> {
  const counted = new Map<string, Counted>();
  const announce = debounced(50, () => void connection.sendNotification(changedNotification));
  let outdated = new AbortController();

  const countAll = async ({ signal }: AbortController): Promise<void> => {
    const snapshot = await review.snapshot();
    const { knowledge, files } = snapshot;
    for (const file of files) {
      const contents = await library.contentsOf(snapshot, file);
      const known = counted.get(file);
      if (known?.knowledge === knowledge && known.contents === contents) continue;
      const progress = new Map<string, Progress>();
      for await (const { ref, candidates } of library.checkAll(snapshot, file, { signal })) {
        const [open, decided] = [candidates.filter(isOpen), candidates.filter((it) => it.decision)];
        progress.set(nameOf(ref), {
          candidates: candidates.length,
          open: open.length,
          decided: decided.length,
        });
      }
      counted.set(file, { knowledge, contents, progress });
      announce();
    }
  };

  // Whatever stops a count, a later change starts another. The catalog reports unreadable files.
  const countSoon = debounced(100, () => void countAll(outdated).catch(() => undefined));
  review.onChange(() => {
    outdated.abort();
    outdated = new AbortController();
    announce();
    countSoon();
  });
  return counted;
}

function sum(parts: readonly Progress[]): Progress {
  const total = (key: keyof Progress): number => parts.reduce((all, part) => all + part[key], 0);
  return { candidates: total("candidates"), open: total("open"), decided: total("decided") };
}

function pathOf(uri: string): string {
  const file = fileOf(uri);
  if (!file) throw new UserError(`${uri} is not a file on this computer.`);
  return file;
}
