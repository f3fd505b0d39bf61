import fs from "node:fs";
import path from "node:path";

/** The data folder that an npm script was given, from where npm was run. Exits if there is none. */
export function dataFolder(argument, script) {
  const given = argument ?? process.env.OVERREAD_DATA ?? "../shared/data";
  const folder = path.resolve((argument && process.env.INIT_CWD) || ".", given);
  if (fs.existsSync(folder)) return folder;
  console.error(`${given}: no such folder. Name the data: npm run ${script} -- FOLDER`);
  process.exit(2);
}
