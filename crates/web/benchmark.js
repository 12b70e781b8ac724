// Prints what scripts/benchmark asks of the built site: a name and a figure on each line.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions } from "./playwright.config.js";
import { serve } from "./serve.js";

const { address, close } = await serve(0);
const browser = await chromium.launch(launchOptions);

/** The seconds from a new visitor's arrival until the selector matches, and the files fetched. */
async function visit(place, selector) {
  const page = await browser.newPage();
  const files = new Set();
  page.context().on("request", (request) => {
    // A worker starts from a copy in memory, which is no download.
    if (request.url().startsWith(address)) files.add(new URL(request.url()).pathname);
  });
  await page.goto(address + place, { waitUntil: "commit" });
  const found = await page.waitForFunction(
    (wanted) => document.querySelector(wanted) && performance.now() / 1000,
    selector,
  );
  const seconds = await found.jsonValue();
  await page.close();
  return { seconds, files: [...files] };
}

/** Boards that are just too large or far too large, on each page. */
const REFUSED = {
  play: ["5x5x5", "20x20", "99x99", "divisors 963761198400", "30x30/3,1"],
  "explore?show=outcome": ["22x23", "90x91", "1000000x1000000"],
  "explore?show=grundy": ["20x20", "30x30", "30x30/3,1"],
  "explore?show=games": ["18x18", "30x30", "40x40", "6x100", "30x30/3,1"],
  "explore?show=games&kind=box": ["5x5x6", "9x9x9", "2x2x2x2x2x2x2"],
  "explore?show=games&kind=divisors": ["720720"],
  "explore?kind=chocolate": ["400,900"],
  count: ["18x18", "1000x1000", "9x9x9", "30x30/3,1"],
};

/** The most seconds between the press of Enter and a refusal. */
async function slowestRefusal() {
  const page = await browser.newPage();
  let slowest = 0;
  for (const [place, boards] of Object.entries(REFUSED)) {
    for (const board of boards) {
      await page.goto("about:blank");
      await page.goto(`${address}#/${place}`);
      await page.locator(".board svg, .number").waitFor();
      await page.getByRole("textbox").first().fill(board);
      const start = await page.evaluate(() => performance.now());
      await page.keyboard.press("Enter");
      const end = await page.waitForFunction(
        () => document.body.textContent.includes("too large") && performance.now(),
      );
      slowest = Math.max(slowest, ((await end.jsonValue()) - start) / 1000);
    }
  }
  return slowest;
}

const packed = (file) => gzipSync(readFileSync(new URL(`dist${file}`, import.meta.url))).length;
// The first visit also warms the browser up.
const { files } = await visit("index.html", ".board [data-bite]");
console.log(
  "bytes",
  files.map(packed).reduce((a, b) => a + b),
);
console.log("reply", (await visit("#/play?board=12x12&bites=11,12", ".bites li + li")).seconds);
console.log("count", (await visit("#/count?board=12x12", ".number")).seconds);
const everyBite = await visit("#/explore?board=13x13&show=games", ".own-value strong");
console.log("every-bite", everyBite.seconds);
console.log("refusal", await slowestRefusal());
await browser.close();
await close();
