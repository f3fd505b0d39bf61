import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { overread } from "../support/cli";
import { folder } from "../support/folder";
import { notes, NOW } from "../support/notes";
import { A, B, LEAD } from "../support/team";

const IDENTITY = [
  "-c",
  "user.name=test",
  "-c",
  "user.email=test@example.invalid",
  "-c",
  "commit.gpgsign=false",
];

function workplace(root, reviewer) {
  const git = (...args) =>
    execFileSync("git", [...IDENTITY, ...args], { cwd: root, encoding: "utf8", stdio: "pipe" });
  const run = (...args) => overread(root, "--now", NOW, "--reviewer", reviewer, ...args);
  const commit = () => {
    git("add", "--all");
    git("commit", "--allow-empty", "--message", "Review");
  };
  return { git, run, commit, lead: (...args) => run(...args, "--reviewer", LEAD) };
}

test("two clones review blind, merge, disagree and adjudicate, and end in the same state", async () => {
  const team = { reviewers: [A, B], overlap: 1, blind: true, adjudicators: [LEAD] };
  const { path, read } = folder({ "one/overread.json": { team }, "one/a.jsonl": notes("a") });
  const [one, two] = [workplace(path("one"), A), workplace(path("two"), B)];
  const exchange = () => {
    one.commit();
    two.commit();
    // Each merges what the other had before merging, so their journals' lines differ in order.
    one.git("fetch", path("two"), "main");
    two.git("fetch", path("one"), "main");
    for (const clone of [one, two]) clone.git("merge", "--no-edit", "FETCH_HEAD");
  };
  one.git("init", "--initial-branch", "main");
  await one.run("share", "--yes");
  one.commit();
  one.git("clone", ".", path("two"));

  await one.run("decide", "a.jsonl", "a", "e2", "reject", "--reason", "unsupported");
  await one.run("decide", "a.jsonl", "a", "e3", "reject");
  await one.run("sign-off", "a.jsonl", "a");
  await two.run("correct", "a.jsonl", "a", "e3", "--type", "Person");
  await two.run("decide", "a.jsonl", "a", "e2", "keep");
  await two.run("sign-off", "a.jsonl", "a");
  exchange();
  expect((await two.lead("disputes", "a.jsonl", "--format", "jsonl")).rows).toMatchObject([
    {
      candidate: "e2",
      votes: [
        { reviewer: A, decision: "reject", reason: "unsupported" },
        { reviewer: B, decision: "keep" },
      ],
    },
    {
      candidate: "e3",
      votes: expect.arrayContaining([
        expect.objectContaining({ corrected: { text: "patient", type: "Person" } }),
      ]),
    },
  ]);
  const exported = (clone) => clone.lead("export", "a.jsonl", "--reviewed", "--out", "out.jsonl");
  expect((await exported(one)).stderr).toContain("Left out: 2 disputed candidates.");

  // One journal grows in both clones, which only a union merge can join.
  await one.lead("adjudicate", "a.jsonl", "a", "e2", "reject");
  await two.lead("adjudicate", "a.jsonl", "a", "e3", "--side-with", B);
  exchange();
  const JOURNAL = ".overread/reviews/lead.jsonl";
  expect(read(`one/${JOURNAL}`)).not.toBe(read(`two/${JOURNAL}`));
  fs.renameSync(path(`two/.overread/reviews/${A}.jsonl`), path("two/.overread/reviews/z.jsonl"));

  const stateOf = async (clone) => {
    const results = await Promise.all([
      clone.lead("check", "a.jsonl", "--all", "--format", "jsonl"),
      clone.lead("memory", "show", "--format", "json"),
      clone.lead("agreement", "a.jsonl", "--format", "json"),
      clone.lead("history", "a.jsonl", "a", "e2"),
    ]);
    expect(results.map(({ stderr }) => stderr).join("")).toBe("");
    return results.map(({ stdout }) => stdout);
  };
  const state = await stateOf(one);
  expect(await stateOf(two)).toEqual(state);
  expect(state[3]).toMatch(
    /reviewer-a rejected it\n +why: unsupported\n +gates: downgrade, risk \d+%, not-in-text[^]*reviewer-b kept it\n[^]*lead rejected it as adjudicator/,
  );
  await exported(two);
  expect(JSON.parse(read("two/out.jsonl")).entities).toMatchObject([
    { text: "cough", decision: "keep" },
    { text: "patient", type: "Person", reviewer: LEAD, adjudicated: true },
  ]);
}, 180_000);

test("git sees the journals only after the warning is accepted, and nothing else of the store", async () => {
  const { root, write } = folder({ "a.jsonl": notes("a", "fail") });
  const { git, run } = workplace(root, A);
  const seen = () =>
    git("ls-files", "--others", "--exclude-standard", ".overread").split("\n").filter(Boolean);
  git("init");
  await run("learn", "a.jsonl");
  await run("decide", "a.jsonl", "a", "e1", "keep");
  expect(await run("share")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("hold patient text"),
  });
  expect(seen()).toEqual([]);

  expect((await run("share", "--yes")).stdout).toContain("Commit .overread");
  expect(seen()).toEqual([
    ".overread/.gitattributes",
    ".overread/.gitignore",
    ".overread/reviews/reviewer-a.jsonl",
  ]);
  await run("share", "--stop");
  expect(seen()).toEqual([]);
  write(".gitignore", ".overread\n");
  expect((await run("share", "--yes")).stdout).toContain(
    "Remove this rule: .gitignore:1:.overread",
  );
});

test("a name is given once, in the team's spelling, and then names the journal", async () => {
  const { root, read } = folder({
    "overread.json": { team: { reviewers: [A, B] } },
    "a.jsonl": notes("a"),
  });
  expect((await overread(root, "whoami", "Reviewer-B")).stdout).toBe("reviewer-b (own share)\n");
  await overread(root, "decide", "a.jsonl", "a", "e1", "keep");
  expect(JSON.parse(read(".overread/reviews/reviewer-b.jsonl")).reviewer).toBe(B);
});
