import { describe, expect, test } from "vitest";
import { eventually } from "../support/lsp";
import { notes } from "../support/notes";
import { act, session } from "../support/session";

const FILE = "a.extractions.jsonl";

describe.each(["default", "paper"])("under %s", (policy) => {
  /** Three learned notes in which “patient” failed and “cough” passed, and a fourth to look at. */
  async function learned() {
    const made = await session({
      "overread.json": { policy },
      [FILE]: notes("abc", "fail") + notes("d"),
    });
    const { server } = made;
    const { page, text } = await server.openPage(FILE, "d");
    const tiers = async () =>
      (await server.request("overread/marks", { uri: page })).map((it) => it.tier);
    await eventually(async () => (await tiers())[2]).not.toBe("allow");
    const search = policy === "paper" ? "entities" : "entities typed";
    const find = async (words) =>
      (await server.request("overread/patterns", { search: `${search} “${words}”` })).patterns[0];
    const rule = ({ pattern }, ruling) =>
      server.execute({ command: "overread.server.rule", arguments: [pattern, ruling] });
    const undo = () => server.execute({ command: "overread.server.undo", arguments: [] });
    return { ...made, page, text, tiers, find, rule, undo };
  }

  test.each(["trust", "forget"])(
    "%s takes a pattern's flag away until it is undone",
    async (ruling) => {
      const { tiers, find, rule, undo, rows } = await learned();
      const before = await tiers();
      const hasLearnedFlag = async () =>
        (await rows(FILE)).at(-1).findings.some(({ code }) => code === "known-bad-pattern");
      await rule(await find("patient"), ruling);
      expect(await find("patient")).toMatchObject({ ruling, fails: ruling === "trust" ? 3 : 0 });
      expect(await hasLearnedFlag()).toBe(false);
      await undo();
      expect([await tiers(), await hasLearnedFlag()]).toEqual([before, true]);
    },
  );

  test("block blocks what has always passed", async () => {
    const { tiers, find, rule } = await learned();
    await rule(await find("cough"), "block");
    expect((await tiers())[0]).toBe("block");
  });

  test("a forgotten pattern learns again, and its history tells all", async () => {
    const { server, page, text, find, rule } = await learned();
    await rule(await find("cough"), "forget");
    await act(server, page, text, "cough", "Reject");
    const { pattern, passes, fails } = await find("cough");
    expect({ passes, fails }).toEqual({ passes: 0, fails: 1 });
    expect(await server.request("overread/patternHistory", { pattern })).toMatchObject([
      { description: "tester rejected cough (Symptom) in d", target: { page } },
      { description: expect.stringContaining("tester forgot entities “cough”") },
      { description: "Verdicts in learned files: 0 failed, 3 passed" },
    ]);
  });
});
