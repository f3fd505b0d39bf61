import { z } from "zod";
import { UserError } from "../problem";
import { EXPORT_FORMATS, EXPORT_SCOPES, exportRequest } from "../protocol/export";
import { describeExport, exportFiles } from "../workspace/export";
import { within } from "../workspace/project";
import { pathOf } from "./addresses";
import type { Context } from "./context";
import { serve } from "./requests";

const paramsSchema = z.object({
  to: z.enum(EXPORT_FORMATS),
  scope: z.enum(EXPORT_SCOPES),
  uri: z.string(),
});

export function serveExport({ connection, review, library }: Context): void {
  serve(connection, exportRequest, paramsSchema, async ({ to, scope, uri }) => {
    const out = pathOf(uri);
    await review.reload();
    const { project, knowledge, files } = await review.snapshot();
    if (files.length === 0) throw new UserError("No file is under review.");
    const edited = files.find((file) => library.isEdited(file));
    if (edited)
      throw new UserError(`Save ${within(project.root, edited)} and its narrative first.`);
    // The Problems view has each problem at its place.
    const exported = await exportFiles(
      project,
      knowledge,
      { files, to, out, scope },
      () => undefined,
    );
    return describeExport(exported, within(project.root, out));
  });
}
