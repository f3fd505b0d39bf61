import { dataFolder } from "./data-folder.mjs";
import { build, tool, tools } from "./run.mjs";

const [suite, ...args] = process.argv.slice(2);
const vitest = (project, filters, env) =>
  tool("vitest", ["run", "--project", project, ...filters], env);

build();
if (["crash", "editor", "install", "model"].includes(suite)) {
  vitest(suite, args);
} else if (suite === "conformance") {
  const [folder, ...filters] = args;
  vitest("conformance", filters, { OVERREAD_DATA: dataFolder(folder, "test:conformance") });
} else {
  // ESLint's cache is not used: it misses what a change of types does to other files.
  await tools(
    ["prettier", "--check", "--cache", "."],
    ["eslint", "--max-warnings", "0", "."],
    ["typescript"],
  );
  vitest("unit", process.argv.slice(2));
}
