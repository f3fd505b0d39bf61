import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { jsonLines } from "../support/folder";
import { eventually, startServer } from "../support/lsp";
import { note, notes, project } from "../support/notes";
import { command, DATABASE, targetsIn } from "../support/store";

const FILE = "a.extractions.jsonl";
const JOURNAL = ".overread/reviews/kim.jsonl";
const LEARNED = ".overread/learned.jsonl";

describe("a journal", () => {
  /** With kim's three decisions on a note whose id is not ASCII, and the line of each. */
  async function decided() {
    const made = project({ [FILE]: jsonLines([note("Zoë")]) });
    for (const id of ["e1", "e2", "e3"]) await made.run("decide", FILE, "Zoë", id, "reject");
    const check = async () => {
      const { rows, stderr } = await made.run("check", FILE, "--all", "--format", "jsonl");
      return [rows.map(({ decision }) => decision), stderr.trim().split("\n")];
    };
    return { ...made, check, lines: made.read(JOURNAL).split(/(?<=\n)/) };
  }

  test.each([
    ["on a line of its own", "\n"],
    ["with another process's line right after it", ""],
  ])("that is torn inside a character loses only that line: %s", async (_, end) => {
    const { lines, write, check } = await decided();
    const [first, second, third] = lines.map((line) => Buffer.from(line));
    const torn = second.subarray(0, second.indexOf("ë") + 1);
    write(JOURNAL, Buffer.concat([first, torn, Buffer.from(end), third]));
    expect(await check()).toEqual([
      ["reject", null, "reject"],
      [expect.stringContaining(`${JOURNAL}:2: this line is damaged and is not applied`)],
    ]);
  });

  test("with a git conflict applies both sides, each line once, and can be added to", async () => {
    const { lines, write, read, check, run, memory } = await decided();
    const [first, second, third] = lines;
    const conflict = `${first}<<<<<<< HEAD\n${second}||||||| base\n=======\n${second}${third}>>>>>>> theirs\n`;
    write(JOURNAL, conflict);
    expect(await check()).toEqual([
      ["reject", "reject", "reject"],
      [expect.stringContaining(`${JOURNAL}:2: git left a conflict here. Both sides are applied`)],
    ]);
    expect((await memory()).verdicts.entity.fails).toBe(3);
    await run("undo");
    expect((await check())[0]).toEqual(["reject", "reject", null]);
    expect(read(JOURNAL).slice(0, conflict.length)).toBe(conflict);
  });

  test("that was saved as UTF-16 is read, and takes no line that could not be read back", async () => {
    const { lines, write, check, run } = await decided();
    write(JOURNAL, Buffer.from(`\uFEFF${lines.join("")}`, "utf16le"));
    expect((await run("undo")).stderr).toContain("kim.jsonl: nothing can be added to it");
    expect(await check()).toEqual([["reject", "reject", "reject"], [""]]);
  });
});

async function learned() {
  const made = project({ [FILE]: notes("abc", "fail") });
  await made.run("learn", FILE);
  await made.run("decide", FILE, "a", "e1", "keep");
  return made;
}

test.each([
  ["is empty", () => ""],
  ["is cut short", (bytes) => bytes.slice(0, -100)],
  ["has one letter changed", (bytes) => bytes.replace("patient", "patiant")],
])("a database that %s is set aside and rebuilt by the editor", async (_, damage) => {
  const { root, memory, snapshot, write } = await learned();
  const [before, damaged] = [await memory(), damage(snapshot()[DATABASE])];
  write(DATABASE, Buffer.from(damaged, "latin1"));
  const server = await startServer(root);
  await eventually(() => server.messages.join()).toContain("It is kept as memory.sqlite.damaged-");
  await eventually(() => fs.existsSync(`${root}/${DATABASE}`)).toBe(true);
  expect(await memory()).toEqual(before);
  const kept = Object.entries(snapshot()).filter(([name]) => name.includes(".damaged-"));
  expect(kept.map(([, bytes]) => bytes)).toEqual([damaged]);
});

describe.each([
  [
    "database",
    (made) => made.write(DATABASE, withVersion(fs.readFileSync(made.path(DATABASE)), 2)),
  ],
  ["list of learned files", (made) => fs.appendFileSync(made.path(LEARNED), '{"v":2}\n')],
  [
    "journal, beside a damaged database,",
    (made) => (made.write(".overread/reviews/lee.jsonl", '{"v":2}\n'), made.write(DATABASE, "?")),
  ],
])("a store whose %s a later release wrote", (_, upgrade) => {
  const LATER = /a later release of Overread wrote this \w+\. Update Overread\./;

  test("is refused by the command line, and left untouched", async () => {
    const made = await learned();
    upgrade(made);
    const before = made.snapshot();
    const commands = [
      ["check", FILE],
      ["learn", FILE],
      ["decide", FILE, "a", "e2", "keep"],
      ["undo"],
      ["memory", "rebuild"],
    ];
    for (const { status, stderr } of await Promise.all(commands.map((it) => made.run(...it)))) {
      expect([status, stderr]).toEqual([2, expect.stringMatching(LATER)]);
    }
    expect(made.snapshot()).toEqual(before);
  });

  test("is left untouched by a server that was running already", async () => {
    const made = await learned();
    const server = await startServer(made.root);
    const [target] = await targetsIn(server, FILE);
    upgrade(made);
    const before = made.snapshot();
    await expect(command(server, "decide", target, "reject")).rejects.toThrow(LATER);
    expect(made.snapshot()).toEqual(before);
  });
});

/** The database with another `user_version`. */
function withVersion(bytes, version) {
  bytes.writeInt32BE(version, 60);
  return bytes;
}
