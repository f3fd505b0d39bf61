import { z } from "zod";
import { UserError } from "../problem";
import {
  addSourcesRequest,
  documentsRequest,
  removeSourceRequest,
  sourcesRequest,
  type SourceView,
} from "../protocol/review";
import { isInside, within } from "../workspace/project";
import { addSources, removeSource } from "../workspace/sources";
import { fileOf, locationOf, pageUri, uriOf, uriSchema } from "./addresses";
import type { Context } from "./context";
import { answer, serve } from "./requests";
import type { Snapshot } from "./review";
import { totalProgress } from "./sweep";

const MOST_PROBLEMS = 100;

/** The files under review and their documents, each with its open flags. */
export function serveSources({ connection, review, library, sweep }: Context): void {
  const describe = async (snapshot: Snapshot, file: string): Promise<SourceView> => {
    const { root, sources } = snapshot.project;
    const { documents, problems } = await library.contentsOf(snapshot, file);
    const each = sweep.of(file)?.progress;
    return {
      uri: uriOf(file),
      name: within(root, file),
      documents: documents.size,
      progress: each && totalProgress(each.values()),
      problems: problems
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
      progress: sweep.of(file)?.progress.get(name),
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

export function pathOf(uri: string): string {
  const file = fileOf(uri);
  if (!file) throw new UserError(`${uri} is not a file on this computer.`);
  return file;
}
