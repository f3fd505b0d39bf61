import path from "node:path";

/** A path inside the data folder given to `npm run test:conformance` or `npm run bench`. */
export function dataPath(...parts: string[]) {
  const folder = process.env.OVERREAD_DATA;
  if (!folder) throw new Error("Name the data folder: npm run test:conformance -- FOLDER");
  return path.resolve(folder, ...parts);
}
