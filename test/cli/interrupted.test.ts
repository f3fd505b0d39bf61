import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { CancellationTokenSource } from "vscode-languageserver/node";
import { eventually, startServer } from "../support/lsp";
import { notes, project } from "../support/notes";

// Far more than is exported by the time that a test has seen the export begin.
const MANY = notes(Array.from({ length: 60_000 }, (_, at) => `n${at}`));

function ward(more) {
  const made = project({ "many.jsonl": MANY, "few.jsonl": notes("a"), ...more });
  const hidden = () => fs.readdirSync(made.root).filter((it) => /^\.(?!overread$)/.test(it));
  const begin = async (...args) => {
    const running = made.run("export", "many.jsonl", "--out", "out", ...args);
    onTestFinished(() => void running.child.kill("SIGKILL"));
    await eventually(hidden).toHaveLength(1);
    return { running };
  };
  return { ...made, hidden, begin };
}

test.each([
  ["SIGINT", "jsonl"],
  ["SIGTERM", "brat"],
  ["SIGHUP", "csv"],
])("after %s an export to %s leaves nothing", async (signal, to) => {
  const { begin, root } = ward();
  const { running } = await begin("--to", to);
  running.child.kill(signal);
  await running;
  expect(running.child.signalCode).toBe(signal);
  expect(fs.readdirSync(root)).toEqual(["few.jsonl", "many.jsonl"]);
});

test("the next output removes what a killed export left, and not what a living one writes", async () => {
  const { begin, hidden, run, path, read } = ward({ out: "Mine." });
  fs.chmodSync(path("out"), 0o600);
  const { running } = await begin("--force");
  running.child.kill("SIGSTOP");
  await run("report", "few.jsonl", "--out", "report.html");
  expect(hidden().map((it) => fs.statSync(path(it)).mode & 0o777)).toEqual([0o600]);
  running.child.kill("SIGKILL");
  await running;
  await run("report", "few.jsonl", "--out", "report.html");
  expect([hidden(), read("out")]).toEqual([[], "Mine."]);
});

test.each(["cancelled", "closed"])(
  "an export in an editor that is %s leaves nothing",
  async (how) => {
    const { root, hidden, path } = ward({
      "overread.json": { version: 1, sources: ["many.jsonl"] },
    });
    const server = await startServer(root);
    const source = new CancellationTokenSource();
    const params = { to: "jsonl", scope: "all", uri: server.uri("out") };
    server.request("overread/export", params, source.token).catch(() => undefined);
    await eventually(hidden).toHaveLength(1);
    if (how === "cancelled") source.cancel();
    else await server.connection.sendNotification("exit");
    await eventually(hidden).toEqual([]);
    expect(fs.existsSync(path("out"))).toBe(false);
  },
);
