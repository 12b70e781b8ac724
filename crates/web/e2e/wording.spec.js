// What a visitor is told: the rules, and why a board is refused.

import { expect, link, pieces, submit, test } from "./fixtures.js";

/** Flags, a shell's quotes, raw numbers, and the engine's terms. */
const NOT_FOR_VISITORS = /--|[`"']|\d{8}|iB\b|sweep|sieve|limit|cluster|positions|this box|chomp /;

for (const [place, label, typed, cause] of [
  ["play", "Bar or rows", "30x30", /computer cannot play/],
  ["play", "Bar or rows", "4", /^“4” is not a board. Write 4x4 for a bar, or 1x4 for one row.$/],
  ["play", "Bar or rows", "47", /^“47” is not a board. Write 1x47 for one row.$/],
  ["play", "Bar or rows", "0", /^“0” is not a board. Write a bar as/],
  ["play", "Bar or rows", "3,5,2", /Write 5,3,2 for rows/],
  ["play", "Bar or rows", "inf,inf,3", /only finite/],
  ["play?opponent=person", "Bar or rows", "400x400", /picture of 400x400 would be too large/],
  ["explore?show=games", "Position", "40x40", /too large.* 40x40/],
  ["explore?show=games", "Position", "40x40/3,1", /too large/],
  ["explore?show=games&kind=box", "Sides", "9x9x9", /too large.* 9x9x9/],
  ["explore?show=games&kind=divisors", "Number", "720720", /too large.* the divisors of 720720/],
  ["explore?kind=chocolate", "Coordinates", "400,900", /too large/],
]) {
  test(`${typed} at #/${place} is refused plainly, with boards that work`, async ({ page }) => {
    await page.goto(`#/${place}`);
    await submit(page, label, typed);
    const alert = page.getByRole("alert");
    await expect(alert).toHaveText(cause);
    const message = await alert.textContent();
    expect(message).not.toMatch(NOT_FOR_VISITORS);
    const named = message.replace(/.*?(Write|Try) /, "").match(/\d([\dx,/]*\d)?/g);
    expect(named.length).toBeGreaterThan(0);
    for (const board of named) {
      await submit(page, label, board);
      await expect(page).toHaveURL(new RegExp(`board=${board}(&|$)`));
      await expect(page.locator(".own-value, .story")).not.toBeEmpty();
      await expect(alert).toHaveCount(0);
    }
  });
}

test("the mistake in a height is marked", async ({ page }) => {
  await page.goto("#/explore?kind=chocolate");
  await submit(page, "Height", "z/2 + w*3");
  await expect(page.locator("mark")).toHaveText("w");
  await expect(page.getByRole("alert").locator("code")).toHaveText("z/2 + w*3");
  await expect(page.getByRole("alert")).not.toContainText(NOT_FOR_VISITORS);
});

test("a first visit shows the rules of each board, and a later one has them at hand", async ({
  page,
  context,
}) => {
  const rules = page.locator(".rules");
  for (const [place, words, drawn] of [
    [
      "play",
      /take turns. Click or tap a square.*whoever eats it loses/,
      '.chosen[data-bite="2,3"]',
    ],
    ["play?board=2x2x3", /slices/, '.chosen[data-bite="2,2,1"]'],
    ["count?board=3,3/1", /eats the last square wins/, '.chocolate[data-bite="1,2"]'],
    ["explore?kind=divisors", /all its multiples/, '.eaten[data-bite="18"]'],
    ["explore?kind=chocolate", /one whole groove/, '[data-cube="2,5"]'],
  ]) {
    await page.goto(`#/${place}`);
    await expect(rules).toContainText(words);
    await expect(rules.locator(drawn)).toBeVisible();
  }
  await link(page, "Play").click();
  await pieces(page).last().hover();
  await expect(rules.getByText(/take turns/)).toBeVisible();

  const later = await context.newPage();
  await later.goto("#/play");
  await expect(later.getByText("How to play")).toBeVisible();
  await expect(later.getByText(/take turns/)).toBeHidden();
  await later.getByText("How to play").click();
  await expect(later.getByText(/take turns/)).toBeVisible();
});
