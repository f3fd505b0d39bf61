import * as vscode from "vscode";
import { setUpTeamRequest, teamRequest } from "../../server/src/protocol/team";
import type { Server } from "../server";

const MODES = [
  {
    blind: true,
    label: "Blind",
    description: "reviewers see no one else’s decisions, and no verdicts",
  },
  { blind: false, label: "Open", description: "everyone’s decisions teach everyone’s memory" },
];

/** Four questions that write the team into the settings. Escape leaves them as they were. */
export async function setUpTeam(server: Server): Promise<void> {
  const now = await server.request(teamRequest, {});
  const reviewers = await askNames(1, "The reviewers who share the documents", now.reviewers);
  if (!reviewers) return;
  const overlap =
    reviewers.length > 1 ? await askOverlap(now.reviewers.length > 1 ? now.overlap : 0.2) : 0;
  if (overlap === undefined) return;
  const mode = await vscode.window.showQuickPick(MODES, {
    title: titleOf(3),
    ignoreFocusOut: true,
  });
  if (!mode) return;
  const { blind } = mode;
  const prompt = "Who settles disputes and sees the reports";
  const adjudicators = await askNames(4, prompt, now.adjudicators, blind ? reviewers : []);
  if (!adjudicators) return;
  const { uri } = await server.request(setUpTeamRequest, {
    reviewers,
    overlap,
    blind,
    adjudicators,
  });
  await vscode.window.showTextDocument(vscode.Uri.parse(uri));
}

async function askNames(
  step: number,
  prompt: string,
  names: readonly string[],
  barred: readonly string[] = [],
): Promise<string[] | undefined> {
  const split = (text: string): string[] =>
    [...new Set(text.split(",").map((it) => it.trim()))].filter(Boolean);
  const typed = await vscode.window.showInputBox({
    title: titleOf(step),
    prompt: `${prompt}, with commas between their names`,
    value: names.join(", "),
    ignoreFocusOut: true,
    validateInput: (text) =>
      split(text).some((name) => barred.includes(name))
        ? "An adjudicator sees every decision, and so cannot also review blind."
        : undefined,
  });
  return typed === undefined ? undefined : split(typed);
}

async function askOverlap(share: number): Promise<number | undefined> {
  const shareIn = (text: string): number => Number(/^\s*([\d.]+)\s*%?\s*$/.exec(text)?.[1]) / 100;
  const typed = await vscode.window.showInputBox({
    title: titleOf(2),
    prompt: "The percentage of documents that two reviewers get, to measure their agreement",
    value: `${Math.round(share * 1000) / 10}%`,
    ignoreFocusOut: true,
    validateInput: (text) => (shareIn(text) <= 1 ? undefined : "Give a percentage from 0 to 100."),
  });
  return typed === undefined ? undefined : shareIn(typed);
}

function titleOf(step: number): string {
  return `Set Up a Team (${step} of 4)`;
}
