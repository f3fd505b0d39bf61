import which from "which";

export function find(variable, ...names) {
  const found =
    process.env[variable] ?? names.map((it) => which.sync(it, { nothrow: true })).find(Boolean);
  if (found) return found;
  throw new Error(
    `These tests need ${names[0]} on the PATH or in $${variable}. See docs/development.md.`,
  );
}

export const codeServer = () => find("CODE_SERVER", "code-server");
export const chromium = () => find("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
