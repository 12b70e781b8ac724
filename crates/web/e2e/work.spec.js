// Work is planned first, can be seen and stopped, and is not thrown away.

import {
  button,
  cancelCount,
  expect,
  gamesOn,
  link,
  pieces,
  runsOf,
  submit,
  test,
  watchWorkers,
} from "./fixtures.js";

const number = (page) => page.locator(".number");
const release = (page) => page.evaluate(() => window.release());
const hasStarted = (page, name, times = 1) => expect.poll(() => runsOf(page, name)).toBe(times);

test("a board that the computer cannot play is refused unsolved", async ({ page }) => {
  await watchWorkers(page);
  await page.goto("#/play?bites=3,4+4,3");
  await submit(page, "Bar or rows", "5x5x5");
  await expect(page.getByRole("alert")).toContainText("too large");
  await expect(pieces(page)).toHaveCount(19);
  expect(await page.evaluate(() => window.runs.join())).not.toContain("5x5x5");
});

test("two people may play a board that the computer cannot", async ({ page }) => {
  await page.goto("#/play?board=30x30&first=computer");
  await button(page, "Let two people play it").click();
  await submit(page, "Bar or rows", "20x20");
  await expect(pieces(page)).toHaveCount(400);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("Explore refuses what is too large, and asks before what is long", async ({ page }) => {
  await watchWorkers(page, /explore 16x16/);
  await page.goto("#/explore?board=30x30&show=games");
  await expect(page.getByRole("alert")).toContainText("too large");
  await submit(page, "Position", "16x16");
  await expect(page.getByText(/It takes roughly/)).toBeVisible();
  expect(await page.evaluate(() => window.runs.join())).not.toContain("explore");
  await button(page, "Work it out").click();
  await hasStarted(page, "explore 16x16");
  await button(page, "Cancel").click();
  expect(await page.evaluate(() => window.stopped)).toEqual(["explore 16x16"]);
});

test("a count starts again beside a chart that is still running", async ({ page }) => {
  await watchWorkers(page, /(count|lengths) 6x6/);
  await page.goto("#/count?board=6x6&exact=on&lengths=on");
  await hasStarted(page, "count 6x6");
  await hasStarted(page, "lengths 6x6");
  await cancelCount(page);
  await button(page, "Start again").click();
  await hasStarted(page, "count 6x6", 2);
  await cancelCount(page);
  await button(page, "Count").click();
  await hasStarted(page, "count 6x6", 3);
  expect(await runsOf(page, "lengths 6x6")).toBe(1);
});

test("a count outlives its page and a second press, and its answer is kept", async ({ page }) => {
  await watchWorkers(page, /count 6x6/);
  await page.goto("#/count?board=6x6");
  await hasStarted(page, "count 6x6");
  await button(page, "Count").click();
  await submit(page, "Bar or rows", "6 X 6");
  await expect(page).toHaveURL(/6\+X\+6/);
  await link(page, "Records").click();
  const strip = page.getByRole("complementary");
  await expect(strip).toContainText("Counting 6x6…");
  await release(page);
  await expect(strip).toHaveCount(0);
  await link(page, "Count").click();
  await expect(number(page)).toHaveText(gamesOn(6, 6));
  expect(await runsOf(page, "count 6x6")).toBe(1);
});

test("a cancelled count stays so, and a newer one ends an older", async ({ page }) => {
  await watchWorkers(page, /count [56]/);
  await page.goto("#/count?board=6x6");
  await hasStarted(page, "count 6x6");
  await cancelCount(page);
  await link(page, "Records").click();
  await link(page, "Count").click();
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await submit(page, "Bar or rows", "5x5");
  await hasStarted(page, "count 5x5");
  await submit(page, "Bar or rows", "4x4");
  await expect(number(page)).toHaveText(gamesOn(4, 4));
  expect(await page.evaluate(() => window.stopped.at(-1))).toBe("count 5x5");
  await expect(page.getByRole("complementary")).toHaveCount(0);
});

test("a long count is asked for, and the focus stays beside it", async ({ page }) => {
  await watchWorkers(page, /count/);
  await page.goto("#/count?board=17x17");
  await expect(number(page)).toHaveText(gamesOn(17, 17));
  await button(page, "Count it here").press("Enter");
  await expect(button(page, "Cancel")).toBeVisible();
  await page.keyboard.press("Tab");
  await expect(button(page, "Cancel")).toBeFocused();
});
