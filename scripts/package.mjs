import { build, tool } from "./run.mjs";

const [out = "overread.vsix", option] = process.argv.slice(2);

// A test must not rewrite the bundles that others are running.
if (option !== "--no-build") build();
tool("@vscode/vsce", [
  "package",
  "--no-dependencies",
  "--allow-missing-repository",
  "--no-rewrite-relative-links",
  "--out",
  out,
]);
