// Draws media/icons/overread.png from the SVG, since the Marketplace takes only a PNG.
import fs from "node:fs";
import playwright from "playwright-core";
import which from "which";

const svg = fs.readFileSync("media/icons/overread.svg", "utf8");
const tile = "margin: 0; padding: 36px; border-radius: 48px; background: #14607a; color: white";
const browser = await playwright.chromium.launch({
  executablePath: process.env.CHROMIUM ?? which.sync("chromium"),
  args: ["--disable-background-networking", "--disable-component-update"],
});
const page = await browser.newPage({ viewport: { width: 256, height: 256 } });
await page.setContent(`<body style="margin: 0"><div style="display: grid; ${tile}">${svg}</div>`);
await page.screenshot({ path: "media/icons/overread.png", omitBackground: true });
await browser.close();
