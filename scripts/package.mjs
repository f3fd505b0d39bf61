import { build, tool } from "./run.mjs";

const [out = "overread.vsix"] = process.argv.slice(2);

build();
tool("@vscode/vsce", [
  "package",
  "--no-dependencies",
  "--skip-license",
  "--allow-missing-repository",
  "--no-rewrite-relative-links",
  "--out",
  out,
]);
