import fs from "node:fs";
import type { Context } from "../format";
import { textFilesBeside } from "../narratives";
import { plain } from "../native/spellings";
import type { Columns } from "./columns";
import type { Row } from "./rows";

export const HANDLE = /^(e|ent|entity|t|r|rel|q)[_-]?\d+$/i;

/** In a list that lies beside its narrative, an `id` that runs `e1`, `e2`… or 1, 2… is the candidate's. */
export function withOwnIds<At>(
  columns: Columns,
  rows: readonly Row<At>[],
  file: string,
  { isJoined }: Context,
): Columns {
  const { id, narrative, kinds } = columns;
  if (id === undefined || plain(id) !== "id" || narrative !== undefined) return columns;
  const ids = rows.map(({ cells }) => String(cells[id]));
  const areHandles = ids.every((it) => HANDLE.test(it));
  const first = ids[0] === "0" ? 0 : 1;
  const areNumbered = !isJoined && ids.every((it, index) => it === String(first + index));
  if (!(areHandles || areNumbered) || !textFilesBeside(file).some((it) => fs.existsSync(it)))
    return columns;
  const own = Array.from(kinds, ([kind, found]) => [kind, new Map(found).set("id", [id])] as const);
  return { ...columns, id: undefined, kinds: new Map(own) };
}
