import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import playwright from "playwright-core";
import { expect, inject, onTestFinished } from "vitest";
import { editorArguments, editorEnvironment } from "../../scripts/code-server.mjs";
import { folder } from "../support/folder";
import { chromium, codeServer } from "./programs";

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Dark Modern",
  "workbench.tips.enabled": false,
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  "overread.reviewer": "tester",
};

/**
 * Opens a folder in a real VS Code with the packaged extension, until the test ends.
 * Options: `file` to open, user `settings`, the `viewport`, and `trusted: false` for Restricted Mode.
 */
export async function openWorkbench(root, { file, settings, viewport, trusted = true } = {}) {
  const profile = folder({ "data/User/settings.json": { ...SETTINGS, ...settings } });
  fs.symlinkSync(inject("extensions"), profile.path("extensions"));
  const { address, pid } = await startCodeServer(profile.root, trusted);
  const browser = await playwright.chromium.launch({
    executablePath: chromium(),
    args: ["--disable-background-networking", "--disable-component-update"],
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: viewport ?? { width: 1360, height: 860 } });
  page.setDefaultTimeout(Number(process.env.WAIT ?? 60) * 1000);
  const workbench = { ...controls(page), servers: () => serversUnder(pid) };
  // Finishing hooks run last to first, and the browser must still be open for this one.
  onTestFinished(async ({ task }) => {
    if (task.result?.state !== "fail") return;
    await page
      .locator("#status\\.notifications")
      .click({ timeout: 2000 })
      .catch(() => undefined);
    console.log(
      "Notifications:",
      await page.locator(".notification-list-item-message").allTextContents(),
    );

    await workbench.screenshot(`failed ${task.name.slice(0, 60)}`);
  });
  const payload = file
    ? [["openFile", `vscode-remote://${address}${path.resolve(root, file)}`]]
    : [];
  await page.goto(
    `http://${address}/?${new URLSearchParams({ folder: root, payload: JSON.stringify(payload) })}`,
  );
  await page.locator(".monaco-workbench .statusbar-item").first().waitFor();
  return { ...workbench, profile };
}

async function startCodeServer(profile, trusted) {
  const args = [...editorArguments(profile), "--bind-addr", "127.0.0.1:0", "--auth", "none"];
  if (trusted) args.push("--disable-workspace-trust");
  const server = spawn(codeServer(), args, {
    env: editorEnvironment(codeServer()),
    detached: true,
  });
  const exited = once(server, "exit");
  onTestFinished(async () => {
    // Its own process group, which holds the extension host and the language server.
    if (server.exitCode === null) process.kill(-server.pid, "SIGKILL");
    await exited;
  });
  let output = "";
  return new Promise((resolve, reject) => {
    const listen = (text) => {
      const address = /listening on http:\/\/([\d.:]+)/.exec((output += text))?.[1];
      if (address) resolve({ address, pid: server.pid });
    };
    server.stdout.on("data", listen);
    server.stderr.on("data", listen);
    exited.then(() => reject(new Error(`code-server stopped:\n${output}`)));
  });
}

/** The ids of Overread's language servers in the process group that this code-server leads. */
function serversUnder(leader) {
  return execFileSync("ps", ["-A", "-ww", "-o", "pid=,pgid=,args="], { encoding: "utf8" })
    .split("\n")
    .map((line) => /^\s*(\d+)\s+(\d+) .*cli\.js lsp --stdio/.exec(line))
    .filter((found) => Number(found?.[2]) === leader)
    .map((found) => Number(found[1]));
}

function controls(page) {
  const quickInput = page.locator(".quick-input-widget");
  return {
    page,
    /** The content of the visible webview. */
    webview: page.frameLocator("iframe.webview.ready:visible").frameLocator("#active-frame"),
    /** The first row of a tree view that has this text. */
    row: (text) => page.locator(".sidebar .monaco-list-row", { hasText: text }).first(),

    /** Runs a command by its title in the palette, such as "Overread: Undo Decision". */
    async run(title) {
      const row = quickInput.locator(".monaco-list-row", { hasText: title }).first();
      // A command is not listed until its extension has been scanned.
      for (let attempt = 0; attempt < 20; attempt++) {
        await page.keyboard.press("F1");
        const typed = quickInput.locator("input").fill(`>${title}`, { timeout: 3000 });
        if (
          await typed
            .then(() => row.click({ timeout: 3000 }))
            .then(
              () => true,
              () => false,
            )
        )
          return;
        await page.keyboard.press("Escape");
      }
      throw new Error(`The palette has no command "${title}".`);
    },

    /** Chooses the item of a quick pick that has this text, after a look at the list. */
    async pick(text, look) {
      const item = quickInput.locator(".monaco-list-row", { hasText: text }).first();
      await item.waitFor();
      await look?.();
      await item.click();
    },

    /** Chooses from a row's context menu. A refresh of the view closes that, so it may be opened again. */
    async fromMenu(row, name) {
      const item = page.locator(".monaco-menu .action-item", { hasText: name });
      const isReady = async () => {
        if (await item.isHidden()) await row.click({ button: "right" });
        await item.hover({ position: { x: 20, y: 5 }, timeout: 3000 });
        await item.hover({ timeout: 3000 });
        return (await item.getAttribute("class", { timeout: 3000 })).includes("focused");
      };
      await expect.poll(() => isReady().catch(() => false)).toBe(true);
      await page.keyboard.press("Enter");
    },

    /** Answers the file dialog, once it shows this folder. */
    async choosePath(root, name) {
      const input = quickInput.locator("input");
      await expect.poll(() => input.inputValue()).toContain(root);
      // While it is still listing a folder, the dialog ignores Enter, and then writes its own path.
      const wanted = path.join(root, name);
      const holds = async () => {
        await input.fill(wanted);
        await page.waitForTimeout(500);
        return input.inputValue();
      };
      await expect.poll(holds).toBe(wanted);
      const accept = async () => {
        if (await input.isHidden()) return true;
        await input.press("Enter", { timeout: 1000 }).catch(() => undefined);
        return input.isHidden();
      };
      await expect.poll(accept, { interval: 1000 }).toBe(true);
    },

    /** Saves a picture under test-results, and over that of the docs if UPDATE_IMAGES is set. */
    async screenshot(name, options = {}) {
      const file = path.join("test-results", "screenshots", `${name.replace(/[^\w -]/g, "")}.png`);
      await page.screenshot({ path: file, ...options });
      const documented = path.join("docs", "images", path.basename(file));
      if (process.env.UPDATE_IMAGES && fs.existsSync(documented)) fs.copyFileSync(file, documented);
    },
  };
}
