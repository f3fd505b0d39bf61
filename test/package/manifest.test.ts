import fs from "node:fs";
import { expect, test } from "vitest";

const manifest = fs.readFileSync("package.json", "utf8");
const { contributes } = JSON.parse(manifest);
const declared = contributes.commands.map(({ command }) => command);

test("every command in a menu, a key or a link is declared", () => {
  const views = contributes.views.overread.map(({ id }) => `${id}.focus`);
  const used = [...manifest.matchAll(/(?:"command": "|\(command:)([\w.]+)/g)].map(
    (match) => match[1],
  );
  expect(used.filter((command) => ![...declared, ...views].includes(command))).toEqual([]);
});

test("every file that the manifest names exists", () => {
  const named = [...manifest.matchAll(/"(?:\.\/)?((?:media|schemas|syntaxes|dist)\/[^"]+\.\w+)"/g)];
  expect(named.length).toBeGreaterThan(5);
  expect(named.map((match) => match[1]).filter((file) => !fs.existsSync(file))).toEqual([]);
});

test("no bundle but the model's transport can open a network connection", () => {
  for (const bundle of ["dist/cli.js", "dist/extension.js"]) {
    expect(fs.readFileSync(bundle, "utf8")).not.toMatch(
      /require\("(node:)?(https?|http2|tls|dgram)"\)/,
    );
  }
});
