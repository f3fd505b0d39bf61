import path from "node:path";

/** Keeps a code-server's settings and extensions in one folder, and keeps it from calling home. */
export function editorArguments(profile) {
  return [
    ...["--config", path.join(profile, "config.yaml")],
    ...["--user-data-dir", path.join(profile, "data")],
    ...["--extensions-dir", path.join(profile, "extensions")],
    "--disable-telemetry",
    "--disable-update-check",
  ];
}

export function editorEnvironment(program) {
  // Inside an editor's terminal, these would hand the command to that editor.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(VSCODE_|CODE_SERVER_)/.test(name),
  );
  return {
    ...Object.fromEntries(inherited),
    // conda-forge's build needs the Node that lies beside it.
    PATH: [path.dirname(program), process.env.PATH].join(path.delimiter),
    EXTENSIONS_GALLERY: "{}",
  };
}
