import { dataFolder } from "./data-folder.mjs";
import { build, tool } from "./run.mjs";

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
  tool("prettier", ["--check", "."]);
  tool("eslint", ["--max-warnings", "0", "."]);
  tool("typescript", []);
  vitest("unit", process.argv.slice(2));
}
