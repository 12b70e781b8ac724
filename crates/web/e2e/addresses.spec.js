// An address may be old, mistyped or hostile.

import { expect, gamesOn, pieces, test } from "./fixtures.js";

const PLACES = [
  "",
  "play?board=",
  "play?bites=",
  "play?opponent=",
  "explore?board=",
  "explore?kind=chocolate&height=",
  "explore?show=",
  "count?board=",
  "count?layer=",
  "records?size=",
  "records?file=",
  "records?file=tables/growth.csv&page=",
];

test("nonsense in any setting gets a message, and stays text", async ({ page }) => {
  for (const [index, place] of PLACES.entries()) {
    await page.goto(`#/${place}${encodeURIComponent(`<b>bold${index}</b>`)}`);
    await expect(page.getByRole("alert"), place).toContainText(`bold${index}`);
    await expect(page.locator("b")).toHaveCount(0);
  }
});

test("a board that is too large is refused before any bite", async ({ page }) => {
  await page.goto("#/play?board=30x31");
  await expect(page.getByRole("alert")).toContainText(/too large.*cannot play.* 30x31/);
  await page.goto("#/explore?board=90x91");
  await expect(page.getByRole("alert")).toContainText(/too large.* 90x91/);
});

test("addresses that have been shared keep their meaning", async ({ page }) => {
  await page.goto("#/play?board=5x8&bites=4,6+2,8&hints=on&opponent=easy&first=you");
  await expect(pieces(page)).toHaveCount(32);
  for (const [place, selector, text] of [
    ["explore?kind=box&board=2x2x2&show=games", ".own-value", "games"],
    ["explore?kind=chocolate&board=4,9&height=z/2&show=grundy", ".own-value", "13"],
    ["count?board=4x4&layer=3&exact=on&lengths=on", ".number", gamesOn(4, 4)],
    ["records?file=tables/bites-22x22.csv&page=11", "tr:last-child", "22×22"],
  ]) {
    await page.goto(`#/${place}`);
    await expect(page.locator(selector).last()).toContainText(text);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});
