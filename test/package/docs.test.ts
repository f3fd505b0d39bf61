import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

const pages = fs.readdirSync("docs").filter((name) => name.endsWith(".md"));

const anchorsIn = (file) =>
  Array.from(fs.readFileSync(file, "utf8").matchAll(/^#+ (.+)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(["README.md", ...pages.map((name) => `docs/${name}`)])(
  "every link in %s leads somewhere",
  (page) => {
    const links = fs.readFileSync(page, "utf8").matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g);
    const broken = [...links].filter(([, target, anchor]) => {
      const file = target ? path.join(path.dirname(page), target) : page;
      return !fs.existsSync(file) || (anchor && !anchorsIn(file).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  },
);

test("the README lists every page", () => {
  const readme = fs.readFileSync("README.md", "utf8");
  expect(pages.filter((name) => !readme.includes(`](docs/${name})`))).toEqual([]);
});
