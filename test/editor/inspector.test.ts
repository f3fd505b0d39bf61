import fs from "node:fs";
import { expect, test } from "vitest";
import { folder } from "../support/folder";
import { openWorkbench } from "./workbench";

const DRUGS = Array.from({ length: 150 }, (_, index) => `drug${index}`);
const treats = (head, tail = "headache") => ({
  head,
  head_type: "Treatment",
  type: "TREATS",
  tail,
  tail_type: "Diagnosis",
});

const CROWDED = {
  id: "crowded",
  text: `She had a headache and nausea. ${DRUGS.map((it) => `We tried ${it}.`).join(" ")}`,
  entities: [
    { text: "headache", type: "Diagnosis" },
    ...DRUGS.map((text) => ({ text, type: "Treatment" })),
  ],
  relations: [...DRUGS.slice(0, 40).map((it) => treats(it)), treats("<b>ergotamine</b>")],
  questions: [{ question: "What was tried first?", answer: "drug0", category: "treatment" }],
};

test("the Inspector follows the cursor, selects on the page, decides, and is there after a reload", async () => {
  const { root, read } = folder({ "a.extractions.json": CROWDED });
  const { page, run, webview, screenshot } = await openWorkbench(root);
  const heading = (name) => webview.getByRole("heading", { level: 1, name }).waitFor();
  await run("Overread: Start Reviewing");

  await heading("<b>ergotamine</b>");

  for (const key of ["Control+Home", ...Array(42).fill("ArrowRight")])
    await page.keyboard.press(key);
  await heading("drug0 (Treatment)");
  await webview.getByRole("button", { name: "headache (Diagnosis)" }).click();
  await heading("headache (Diagnosis)");
  await webview.getByText(/most pressing of 41/).waitFor();
  await screenshot("inspector-crowded");

  await webview
    .getByRole("button", { name: /ergotamine.*TREATS/ })
    .last()
    .click();
  await heading("<b>ergotamine</b>");
  await webview.getByRole("button", { name: "Reject" }).click();
  await webview.getByRole("button", { name: "Undo" }).waitFor();
  expect(JSON.parse(read(".overread/reviews/tester.jsonl")).items).toMatchObject([
    { decision: "reject", claim: { head: { text: "<b>ergotamine</b>" } } },
  ]);

  await webview.getByRole("button", { name: /What was tried first/ }).click();
  await heading("What was tried first?");
  await page.keyboard.press("k");
  await webview.getByText("kept question").waitFor();

  await Promise.all([page.waitForEvent("load"), run("Developer: Reload Window")]);
  await webview.getByRole("button", { name: /What was tried first.*kept/ }).waitFor();
});

test("on the samples it explains a relation, and once hidden leaves that to the hover", async () => {
  const made = folder();
  fs.cpSync("samples", made.path("samples"), { recursive: true });
  const { page, run, row, webview, screenshot } = await openWorkbench(made.path("samples"));
  await run("Overread: Start Reviewing");
  await webview.getByRole("button", { name: "Reject" }).waitFor();
  await page.locator(".editor-instance .view-line").getByText("CAUSES").click();
  await webview.getByRole("heading", { level: 1, name: "→" }).waitFor();
  await webview.getByRole("region", { name: "Relations" }).waitFor();
  await screenshot("inspector");
  await row("Metformin 850 mg").click();
  await webview.getByRole("button", { name: "Change to “Metformin 500 mg”" }).waitFor();
  await page.mouse.move(1200, 800);
  await screenshot("review");

  await page.keyboard.press("v");
  await page.locator(".tab", { hasText: "Inspector" }).waitFor({ state: "detached" });
  await run("Overread: Start Reviewing");
  await page.keyboard.press("n");
  await page.locator(".monaco-hover:visible").waitFor();
  expect(await page.locator(".tab", { hasText: "Inspector" }).count()).toBe(0);
});
