// Nothing that a visitor made is dropped without their say.

import {
  button,
  expect,
  gamesOn,
  link,
  piece,
  pieces,
  runsOf,
  test,
  watchWorkers,
} from "./fixtures.js";

test("a game outlasts a reload on another page", async ({ page }) => {
  await page.goto("#/play?board=3x3&opponent=person");
  await piece(page, "2,2").click();
  await expect(pieces(page)).toHaveCount(5);
  await link(page, "Records").click();
  await expect(page.getByRole("heading", { name: "Records" })).toBeVisible();
  await page.reload();
  await link(page, "Play").click();
  await expect(pieces(page)).toHaveCount(5);
});

test("a count that took a while outlasts a reload", async ({ page }) => {
  await watchWorkers(page);
  // Every plan says ten seconds, so that the test need not take them.
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (order) {
      if (order.step === "plan") this.onmessage({ data: { result: 10 } });
      else postMessage.call(this, order);
    };
  });
  await page.goto("#/count?board=3x3");
  await expect(page.locator(".number")).toHaveText(gamesOn(3, 3));
  expect(await runsOf(page, "count 3x3")).toBe(1);
  await page.reload();
  await expect(page.locator(".number")).toHaveText(gamesOn(3, 3));
  expect(await runsOf(page, "count 3x3")).toBe(0);
});

test("the site works where storage is denied", async ({ page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const area of ["sessionStorage", "localStorage"])
      Object.defineProperty(window, area, { get });
  });
  await page.goto("#/play?board=3x3&opponent=person&bites=2,2");
  await link(page, "Records").click();
  await link(page, "Play").click();
  await expect(pieces(page)).toHaveCount(5);
});

test("Back takes back the hints, and not the bite before them", async ({ page }) => {
  await page.goto("#/play?board=3x3&opponent=person");
  await piece(page, "3,3").click();
  await expect(pieces(page)).toHaveCount(8);
  await button(page, "Hints").click();
  await expect(page.getByText("Hint:")).toBeVisible();
  await page.goBack();
  await expect(page.getByText("Hint:")).toHaveCount(0);
  await expect(pieces(page)).toHaveCount(8);
});

test("a change of opponent keeps who bit what, and of starter says its cost", async ({ page }) => {
  await page.goto("#/play?board=3x3&opponent=person&bites=3,3+3,2");
  await page.getByLabel("Perfect player").check();
  await piece(page, "1,3").click();
  const bites = ["Player 1: (3,3)", "Player 2: (3,2)", "You: (1,3)", /^The computer/];
  await expect(page.locator(".bites li")).toHaveText(bites);
  const starter = page.getByRole("group", { name: "First bite" });
  await expect(starter).toHaveAccessibleDescription("Changing this starts a new game.");
  await page.getByLabel("Second person").check();
  await expect(page.locator(".story")).toContainText("Player 1 is to bite");
  await expect(page.locator(".bites li")).toHaveText(bites);
});

test("Back and a reload keep the layer, the card, the page and the place on it", async ({
  page,
}) => {
  await page.goto("#/count?board=3x3&layer=3");
  await button(page, "Next layer").click();
  await expect(page.getByText("Layer 4 of 9")).toBeVisible();
  await page.goBack();
  await expect(page.getByText("Layer 3 of 9")).toBeVisible();
  const card = page.locator(".sums button").last();
  await card.click();
  await expect(card).toHaveAttribute("aria-pressed", "true");
  await page.reload();
  await expect(card).toHaveAttribute("aria-pressed", "true");

  await page.goto("#/records?file=tables/grundy-19x19.csv&page=2");
  await button(page, "Next").click();
  await expect(page.getByText("Page 3 of")).toBeVisible();
  await page.goBack();
  await expect(page.getByText("Page 2 of")).toBeVisible();
  await page.evaluate(() => scrollTo(0, 700));
  await page.reload();
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(700);
});
