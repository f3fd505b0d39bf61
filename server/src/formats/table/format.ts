import { stampOf } from "../bytes";
import type { Context, Draft, Format } from "../format";

/**
 * A format whose documents are known only once the whole file is read, since their rows may be
 * anywhere. The last such file is remembered, for a reviewer who opens its documents one by one.
 */
export function wholeFileFormat(
  read: (file: string, context: Context) => Promise<Draft[]>,
): Format {
  let last: { key: string; drafts: Promise<Draft[]> } | undefined;
  return {
    async *drafts(file, context) {
      yield* await read(file, context);
    },
    async draftAt(file, { line, length }, context) {
      const version = context.unsaved?.(file) ?? stampOf(file) ?? "";
      const key = JSON.stringify([file, context.fields]) + version;
      if (last?.key !== key) last = { key, drafts: read(file, context) };
      return (await last.drafts).find(
        ({ position }) => position.line === line && position.length === length,
      );
    },
  };
}
