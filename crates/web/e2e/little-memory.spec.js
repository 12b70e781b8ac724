// A browser that gives a page far less memory than the site plans with, as a phone may.

import { launchOptions } from "../playwright.config.js";
import { button, expect, gamesOn, submit, test } from "./fixtures.js";

/** Pages of 64 KiB. */
const LIMIT = "--js-flags=--wasm-max-mem-pages=1024";

test.use({ launchOptions: { ...launchOptions, args: [...launchOptions.args, LIMIT] } });

test("a count that the browser has no memory for says so, and a smaller one runs", async ({
  page,
}) => {
  await page.goto("#/count?board=17x17&exact=on");
  await expect(page.getByRole("alert")).toContainText("The browser ran out of memory");
  await expect(button(page, "Try again")).toBeVisible();
  await submit(page, "Bar or rows", "6x6");
  await expect(page.locator(".number")).toHaveText(gamesOn(6, 6));
});
