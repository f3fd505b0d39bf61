import { test } from "vitest";
import { folder, jsonLines } from "../support/folder";
import { openWorkbench } from "./workbench";

test("a refusal shows as failed in the Documents view, the status bar and its page", async () => {
  const { root } = folder({
    "a.extractions.jsonl": jsonLines([
      { id: "n1", text: "Took aspirin.", response: '[{"text": "codeine", "type": "Medication"}]' },
      { id: "n2", text: "Took warfarin.", response: "I cannot help with that." },
    ]),
  });
  const { page, run, row } = await openWorkbench(root);
  await run("Overread: Start Reviewing");
  await page.locator(".statusbar").getByText("1 failed").waitFor();
  await run("Overread: Focus on Documents View");
  await row("its extraction failed").waitFor();
  await row("failed · Took warfarin").click();
  await page.locator(".view-lines").getByText("refusal").waitFor();
  await page.locator(".squiggly-error").first().waitFor();
});
