import { z } from "zod";
import { RULINGS } from "../memory/rulings";
import { UserError } from "../problem";
import { SERVER_COMMANDS, type Done, type Target } from "../protocol/review";
import { CHOICES, type Choice, type Entry } from "../review/entry";
import { describeEntry } from "../review/wording";
import { decide, record, undo } from "../workspace/decide";
import { refOfPage, targetKey, targetSchema } from "./addresses";
import type { Context } from "./context";
import { answer, checked } from "./requests";

/** The commands that write to the journal. Each answers only once its entry is on the disk. */
export function serveCommands(context: Context): void {
  const { connection, review } = context;
  connection.onExecuteCommand(({ command, arguments: args = [] }) =>
    answer(async (): Promise<Done> => {
      const entry = await run(context, command, args);
      review.refold();
      const undone = command === SERVER_COMMANDS.undo ? "Undone: " : "";
      return { entry: entry.id, message: undone + describeEntry(entry) };
    }),
  );
}

async function run(context: Context, command: string, args: unknown[]): Promise<Entry> {
  const { project } = await context.review.snapshot();
  switch (command) {
    case SERVER_COMMANDS.decide:
      return decideOn(context, ...checked(z.tuple([targetSchema, z.enum(CHOICES)]), args));
    case SERVER_COMMANDS.undo:
      return undo(project, checked(z.string().nullish(), args[0]) ?? undefined);
    case SERVER_COMMANDS.rule: {
      const pattern = z.string().regex(/^(entity|relation|question)\t/);
      const [named, ruling] = checked(z.tuple([pattern, z.enum(RULINGS)]), args);
      return record(project, { action: "rule", pattern: named, ruling });
    }
    default:
      throw new UserError(`There is no command ${command}.`);
  }
}

/** Only what is saved can be decided, since unsaved text must teach nothing. */
async function decideOn(
  { review, library }: Context,
  { page, key }: Target,
  choice: Choice,
): Promise<Entry> {
  const snapshot = await review.snapshot();
  const ref = refOfPage(page);
  const document = ref && (await library.checkSaved(snapshot, ref));
  const candidate = document?.candidates.find(({ subject }) => targetKey(subject) === key);
  if (document && candidate) return decide(snapshot.project, [{ document, candidate }], choice);
  throw new UserError(
    ref && library.isEdited(ref.file)
      ? "This extraction or its narrative has unsaved changes. Save the file, then decide."
      : "This extraction has changed since it was shown. Look at it again.",
  );
}
