import { expect, test } from "vitest";
import { jsonLines } from "../support/folder";
import { eventually, rangeOf } from "../support/lsp";
import { notes } from "../support/notes";
import { act, actionsAt, session } from "../support/session";

const FILE = "a.extractions.jsonl";
const DOSE = {
  id: "dose",
  text: "Metformin 500 mg.",
  entities: [{ text: "metformin 850 mg", type: "Medication" }],
};

async function queued(content, settings = {}) {
  const made = await session({ [FILE]: content });
  const { server } = made;
  const all = { order: "risk", filter: {}, spotCheckEvery: 0, ...settings };
  return {
    ...made,
    step: (step) => server.request("overread/step", { ...all, step }),
    view: (more) => server.request("overread/queue", { ...all, ...more }),
    run: (name, ...args) => server.execute({ command: `overread.server.${name}`, arguments: args }),
    journal: () =>
      made
        .read(".overread/reviews/tester.jsonl")
        .trim()
        .split("\n")
        .map((it) => JSON.parse(it)),
  };
}

test("the queue leads from the critical flag through the others to an empty document", async () => {
  const { step, run } = await queued(
    notes("ab") + jsonLines([DOSE, { id: "empty", text: "Fever.", entities: [] }]),
  );
  const seen = [];
  for (let item = await step("current"); item; item = await step("onward")) {
    seen.push([item.why, item.title]);
    await (item.target.key
      ? run("decide", item.target, "reject")
      : run("signOff", item.target.page));
  }
  expect(seen.filter(([why]) => why !== "sample")).toEqual([
    ["flag", "dose"],
    ["flag", "a"],
    ["flag", "b"],
    ["empty", "empty"],
  ]);
});

test("a flag that a decision raises in the same document is in the queue at once", async () => {
  const relations = [{ head: "rest", type: "TREATS", tail: "rash" }];
  const entities = [{ text: "rash", assertion: "present" }];
  const { step, run } = await queued(
    jsonLines([{ id: "a", text: "Rest, and no rash.", entities, relations }]),
  );
  await run("decide", (await step("current")).target, "reject");
  expect(await step("onward")).toMatchObject({
    label: "rest —TREATS→ rash",
    group: "rejected-argument",
  });
});

test("only a candidate that the queue drew is a spot check, and five give an estimate", async () => {
  const { step, run, view, journal } = await queued(notes("abcdefgh"), { spotCheckEvery: 2 });
  const whys = [];
  for (let item = await step("current"); whys.length < 10; item = await step("onward")) {
    whys.push(item.why);
    await run("decide", item.target, "keep");
  }
  expect(whys.slice(0, 4)).toEqual(["flag", "spot-check", "flag", "spot-check"]);
  expect(journal().map(({ items }) => items[0].basis)).toEqual(
    whys.map((why) => (why === "spot-check" ? why : undefined)),
  );
  await eventually(async () => (await view()).estimate).toMatchObject({
    unreviewed: 14,
    errors: 0,
    low: 0,
  });
});

test.each([
  [{ type: "Medication" }, 1],
  [{ signal: "not-in-text", search: "PNEUM" }, 3],
  [{ tier: "any", verdict: "pass" }, 3],
  [{ kind: "relation" }, 0],
])("the filter %j leaves %i", async (filter, matches) => {
  const { view } = await queued(notes("abc", "soft") + jsonLines([DOSE]));
  await eventually(() => view({ filter })).toMatchObject({
    isScanning: false,
    matches,
    items: Array(matches).fill({}),
  });
});

test("all like one are listed in context, and decided as one entry", async () => {
  const { server, run, journal } = await queued(notes("abc"));
  const { page } = await server.openPage(FILE, "a");
  const [, , { target }] = await server.request("overread/marks", { uri: page });
  await run("decide", target, "reject");
  const [same] = await server.request("overread/similar", target);
  expect(same.members.map(({ context }) => context)).toEqual(
    ["b", "c"].map((id) => `Seen in clinic ${id}. The «patient» has a cough.`),
  );
  await run(
    "bulk",
    same.members.map((it) => it.target),
    "reject",
  );
  expect(journal()[1].items.map(({ title, basis }) => [title, basis])).toEqual([
    ["b", "bulk"],
    ["c", "bulk"],
  ]);
});

test("a suggested correction is a quick fix, and the page and its outline show the result", async () => {
  const { server } = await queued(jsonLines([DOSE]));
  const { page, text } = await server.openPage(FILE);
  await act(server, page, text, "Metformin", "Correct:");
  expect(await server.request("overread/page", { uri: page })).toEqual({ text: DOSE.text });
  expect(await server.at("documentSymbol", page)).toMatchObject([
    { name: "Metformin 500 mg (Medication)", detail: "correct" },
  ]);
});

test("a mention can be moved to another occurrence, or to a selection after CRLF", async () => {
  const { server, run } = await queued(
    jsonLines([{ text: "Pain at first.\r\nThen 😀 worse pain.", entities: ["pain"] }]),
  );
  const { page, text } = await server.openPage(FILE);
  const mark = async () => (await server.request("overread/marks", { uri: page }))[0];
  const { target } = await mark();
  const { moves } = await server.request("overread/corrections", target);
  await run("correct", target, moves[0].edit);
  expect((await mark()).words).toMatchObject([{ range: rangeOf(text, "pain"), guessed: false }]);
  await run("correct", target, { kind: "move", range: rangeOf(text, " worse pain") });
  expect(await mark()).toMatchObject({
    label: "worse pain",
    words: [{ range: rangeOf(text, "worse pain") }],
  });
});

test("what was kept elsewhere is offered where it is missing, and added by its quick fix", async () => {
  const { server, run } = await queued(
    notes("a") + jsonLines([{ id: "b", text: "A bad cough.", entities: [] }]),
  );
  const first = await server.openPage(FILE, "a");
  await run(
    "decide",
    (await server.request("overread/marks", { uri: first.page }))[0].target,
    "keep",
  );
  const { page, text } = await server.openPage(FILE, "b");
  await eventually(() => server.diagnostics(page)).toMatchObject([{ code: "possible-omission" }]);
  const [action] = await actionsAt(server, page, text, "cough");
  expect((await server.execute(action.command)).message).toBe("tester added cough (Symptom) in b");
  await eventually(() => server.diagnostics(page)).toEqual([]);
});
