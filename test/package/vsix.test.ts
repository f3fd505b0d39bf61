import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { readVSIXPackage, readZip } from "@vscode/vsce/out/zip";
import { expect, test } from "vitest";
import { folder } from "../support/folder";

test("the .vsix is under 3 MB, and holds what it needs and no more", async () => {
  const vsix = folder().path("overread.vsix");
  execFileSync(process.execPath, ["scripts/package.mjs", vsix, "--no-build"]);
  expect(fs.statSync(vsix).size).toBeLessThan(3_000_000);

  const zipped = await readZip(vsix, (name) => name.startsWith("extension/"));
  const files = new Map(
    [...zipped].map(([name, bytes]) => [name.slice("extension/".length), bytes]),
  );
  const { manifest } = await readVSIXPackage(vsix);
  const named = JSON.stringify(manifest).match(/(?:media|schemas|syntaxes|dist)\/[^"]+\.\w+(?=")/g);
  const built = fs.readdirSync("dist", { recursive: true }).filter((name) => name.includes("."));
  const needed = [
    ...named,
    ...built.map((name) => `dist/${name.replaceAll("\\", "/")}`),
    "dist/sql-wasm.wasm",
    "samples/ward.extractions.jsonl",
    "readme.md",
  ];
  expect(needed.filter((name) => !files.has(name.toLowerCase()))).toEqual([]);
  const stray = /^(node_modules|server|client|test|bench)\/|\.overread\/|\.(map|tsx)$/;
  expect([...files.keys()].filter((name) => stray.test(name))).toEqual([]);

  const icon = files.get(manifest.icon);
  expect([icon.toString("latin1", 1, 4), icon.readUInt32BE(16)]).toEqual(["PNG", 256]);
  expect(String(files.get("license.txt"))).toMatch(
    /^MIT License\s+Copyright .* The Overread authors/,
  );
  const notices = String(files.get("dist/third-party-notices.txt"));
  for (const library of ["sql.js", "preact", "vscode-languageclient", "@observablehq/plot"]) {
    expect(notices).toMatch(new RegExp(`^${library} [\\d.]+ \\(\\w+\\)\\n\\n.*\\w`, "m"));
  }
  expect(notices).not.toMatch(/^(vitest|esbuild) /m);
}, 180_000);
