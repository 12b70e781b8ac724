import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { serve } from "../serve.js";

export { expect };

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
    async ({}, use) => {
      const { address, close } = await serve(0);
      await use(address);
      await close();
    },
    { scope: "worker" },
  ],
  /** Whether the test makes downloads fail, which the browser reports. */
  breaksDownloads: [false, { option: true }],
  baseURL: ({ site }, use) => use(site),
  // Every test also shows that nothing throws, and that no other host is asked for anything.
  page: async ({ page, context, site, breaksDownloads }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().includes(site) || faults.push(request.url()));
    await use(page);
    const isExpected = (fault) => breaksDownloads && fault.startsWith("Failed to load resource");
    expect(faults.filter((fault) => !isExpected(fault))).toEqual([]);
  },
});

export const piece = (page, bite) => page.locator(`[data-bite="${bite}"][role=button]`);
export const pieces = (page) => page.locator("[data-bite][role=button]");
export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const cancelCount = (page) =>
  button(page.locator("section", { hasText: /^Games on/ }), "Cancel").click();

export async function submit(page, label, text) {
  await page.getByRole("textbox", { name: label }).fill(text);
  await page.keyboard.press("Enter");
}

export const link = (page, name) => page.getByRole("link", { name, exact: true });

/** Presses a button, and returns the name and the text of the file that it saves. */
export async function save(page, label) {
  const waiting = page.waitForEvent("download");
  await page.getByRole("button", { name: label }).click();
  const download = await waiting;
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

/**
 * Logs each run that the page gives a worker in `runs`, and each that it ends early in `stopped`.
 * Runs that match `held` do not start before `release()`, so they last as long as a test needs.
 */
export const watchWorkers = (page, held = /^$/) =>
  page.addInitScript((pattern) => {
    const held = new RegExp(pattern);
    const { postMessage, terminate } = Worker.prototype;
    const waiting = new Map();
    Object.assign(window, { runs: [], stopped: [] });
    window.release = () => {
      for (const [worker, { order }] of waiting) postMessage.call(worker, order);
      waiting.clear();
    };
    Worker.prototype.postMessage = function (order) {
      const name = `${order.request.ask} ${order.request.board}`;
      if (order.step === "run") window.runs.push(name);
      if (order.step === "run" && held.test(name)) waiting.set(this, { order, name });
      else postMessage.call(this, order);
    };
    Worker.prototype.terminate = function () {
      if (waiting.has(this)) window.stopped.push(waiting.get(this).name);
      waiting.delete(this);
      terminate.call(this);
    };
  }, held.source);

export const runsOf = (page, name) =>
  page.evaluate((name) => window.runs.filter((it) => it === name).length, name);

export const result = (file) =>
  readFileSync(new URL(`../../../results/${file}`, import.meta.url), "utf8");

export const gamesOn = (rows, cols) =>
  result("tables/games-19x19.csv").match(new RegExp(`^${rows},${cols},(\\d+)`, "m"))[1];
