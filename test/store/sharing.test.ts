import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { withLock } from "../../server/src/store/lock";
import { storeAt } from "../../server/src/store/store";
import { launch } from "../support/cli";
import { eventually, startServer } from "../support/lsp";
import { notes, project } from "../support/notes";
import { command, DATABASE, holdLock, LOCK, targetsIn } from "../support/store";

const FILE = "a.extractions.jsonl";

test("two servers and the command line on one store lose and double nothing", async () => {
  const [inEditor, onCommandLine] = [Array.from({ length: 20 }, (_, at) => `n${at}`), [..."xyz"]];
  const made = project({
    [FILE]: notes(inEditor),
    "taught.extractions.jsonl": notes("tuv", "fail"),
    ...Object.fromEntries(onCommandLine.map((id) => [`${id}.jsonl`, notes([id, "t"], "fail")])),
  });
  // All three write one journal, and learn the same document.
  const options = { reviewer: "kim" };
  const servers = await Promise.all([0, 1].map(() => startServer(made.root, { options })));
  const targets = await targetsIn(servers[0], FILE);
  const running = Promise.all(
    onCommandLine.flatMap((id) => [
      made.run("learn", `${id}.jsonl`),
      made.run("decide", `${id}.jsonl`, id, "e2", "reject"),
    ]),
  );
  let isRunning = true;
  void running.finally(() => (isRunning = false));
  const acknowledged = [];
  await Promise.all(
    servers.map(async (server, side) => {
      const own = targets.filter((_, index) => index % 2 === side);
      for (let turn = 0; turn < own.length || isRunning; turn++) {
        acknowledged.push((await command(server, "decide", own[turn % own.length], "keep")).entry);
      }
    }),
  );
  expect((await running).map(({ status }) => status)).toEqual(Array(6).fill(0));

  const lines = made.read(".overread/reviews/kim.jsonl").split("\n").filter(Boolean);
  const ids = lines.map((line) => JSON.parse(line).id);
  expect([ids.length, new Set(ids).size]).toEqual(Array(2).fill(acknowledged.length + 3));
  expect(acknowledged.filter((id) => !ids.includes(id))).toEqual([]);
  await eventually(() => made.read(".overread/learned.jsonl").trim().split("\n")).toHaveLength(4);
  expect(await made.memory()).toMatchObject({
    documents: 6,
    decisions: 63,
    verdicts: { entity: { passes: 6 + 60, fails: 6 + 3 } },
  });
  for (const server of servers) {
    const progress = async () => (await server.request("overread/sources"))[0].progress;
    await eventually(progress).toMatchObject({ decided: 60 });
  }
});

describe("the lock", () => {
  const TAKEN_OVER = `${LOCK}: the Overread that held this lock is gone, so it is taken over.\n`;
  const unheard = () => undefined;

  test("of a running process is waited for by learning, and not by a decision", async () => {
    const { root, run, path } = project({ [FILE]: notes("a", "fail") });
    const release = await holdLock(root);
    const learning = launch(root, ["learn", FILE]);
    let said = "";
    learning.child.stderr.on("data", (text) => (said += text));
    expect((await run("decide", FILE, "a", "e2", "keep")).status).toBe(0);
    await eventually(() => said).toContain("another Overread is writing the memory. Waiting");
    expect(fs.existsSync(path(DATABASE))).toBe(false);
    await release();
    expect((await learning).status).toBe(0);
  });

  test("of a process that has ended is taken over at once, and its temporary file removed", async () => {
    const { root, run, path, write, snapshot } = project({ [FILE]: notes("a", "fail") });
    const ended = launch(root, ["--version"]);
    await ended;
    const release = await holdLock(root);
    const [claim] = fs.readdirSync(path(LOCK));
    await release();
    write(`${LOCK}/${claim.replace(`-${process.pid}-`, `-${ended.child.pid}-`)}`, "");
    write(`${DATABASE}.unfinished-1`, "half a database");
    // The claim is kept fresh, so only its process's end can free it.
    const [left] = fs.readdirSync(path(LOCK)).map((name) => path(`${LOCK}/${name}`));
    const renewing = setInterval(() => fs.utimes(left, new Date(), new Date(), unheard), 100);
    const { status, stderr } = await run("learn", FILE).finally(() => clearInterval(renewing));
    expect([status, stderr]).toEqual([0, TAKEN_OVER]);
    expect(Object.keys(snapshot()).filter((name) => name.startsWith(DATABASE))).toEqual([DATABASE]);
  });

  test.each([1970, 2100])("of another host, last renewed in %i, is taken over", async (year) => {
    const claim = `${LOCK}/elsewhere-1-a`;
    const { run, path } = project({ [FILE]: notes("a", "fail"), [claim]: "" });
    fs.utimesSync(path(claim), new Date(year, 1), new Date(year, 1));
    expect(await run("learn", FILE)).toMatchObject({ status: 0, stderr: TAKEN_OVER });
  });

  test("that was taken over stops its old holder from writing", async () => {
    const { path } = project({});
    const writing = withLock(storeAt(path(".overread")), unheard, async (confirm) => {
      fs.rmSync(path(LOCK), { recursive: true });
      confirm();
    });
    await expect(writing).rejects.toThrow("another Overread took it over");
  });
});
