// A failure names its cause, and there is a way on.

import { readdirSync } from "node:fs";
import {
  button,
  cancelCount,
  expect,
  gamesOn,
  pieces,
  runsOf,
  submit,
  test,
  watchWorkers,
} from "./fixtures.js";

test.use({ breaksDownloads: true });

const alert = (page) => page.getByRole("alert");

test("an engine that does not download is tried again", async ({ page }) => {
  await page.route(/\.wasm/, (route) => route.abort());
  await page.goto("#/play");
  await expect(alert(page)).toHaveText(/engine could not be downloaded. Check the connection/);
  await page.route(/\.wasm/, (route) => route.fulfill({ status: 404 }));
  await button(page, "Try again").click();
  await expect(alert(page)).toHaveText(/If the site has been updated, reload/);
  await page.unrouteAll();
  await button(page, "New game").click();
  await expect(pieces(page)).toHaveCount(28);
  await expect(page.locator(".example svg")).toBeVisible();
});

test("once it has loaded, Cancel and a new count need no network", async ({ page, context }) => {
  await watchWorkers(page, /count 6x6/);
  await page.goto("#/count?board=6x6");
  await expect.poll(() => runsOf(page, "count 6x6")).toBe(1);
  await context.setOffline(true);
  await cancelCount(page);
  await submit(page, "Bar or rows", "5x5");
  await expect(page.locator(".number")).toHaveText(gamesOn(5, 5));
});

test("a record shows that it is loading, and is tried again if it fails", async ({ page }) => {
  const asked = new Promise((resolve) => page.route("**/*.csv", resolve));
  await page.goto("#/records?file=tables/growth.csv");
  await expect(page.getByRole("progressbar", { name: "Loading growth.csv" })).toBeVisible();
  await (await asked).fulfill({ status: 503 });
  await expect(alert(page)).toHaveText(/growth.csv could not be downloaded.* error 503/);
  await page.unrouteAll();
  await button(page, "Try again").click();
  await expect(page.locator("td").first()).toBeVisible();
});

test("every script, style and engine has a hash in its name", () => {
  const files = readdirSync(new URL("../dist", import.meta.url));
  const cached = files.filter((file) => /\.(js|css|wasm)$/.test(file));
  expect(cached.map((file) => file.replace(/-[A-Z0-9]{8}\./, "-HASH.")).sort()).toEqual([
    "chomp_web_bg-HASH.wasm",
    "main-HASH.js",
    "style-HASH.css",
  ]);
});

test("a count near the memory limit gets under way, and one past it is refused", async ({
  page,
}) => {
  await page.goto("#/count?board=17x17&exact=on");
  const done = () => page.locator("progress[value]").evaluate((bar) => bar.value);
  await expect.poll(done).toBeGreaterThan(0);
  await page.goto("#/count?board=18x18&exact=on");
  await expect(page.getByText(/too large/).first()).toBeVisible();
  await expect(page.locator(".number")).toHaveText(gamesOn(18, 18));
  await expect(page.locator("progress")).toHaveCount(0);
});
