import { button, expect, gamesOn, piece, pieces, result, save, submit, test } from "./fixtures.js";

const ownValue = (page) => page.locator(".own-value");

test("each square tells what biting it leaves", async ({ page }) => {
  await page.goto("#/explore");
  await submit(page, "Position", "8x10");
  await expect(page.locator("g.winning")).toHaveText([/\(4,9\) wins/, /\(5,6\) wins/]);
  await expect(ownValue(page)).toHaveText("The player to move wins, by (4,9) or (5,6).");
  await page.getByLabel("Grundy value", { exact: true }).check();
  const grundy = result("tables/grundy-19x19.csv").match(/^8,10,(.*)/m)[1];
  await expect(ownValue(page).locator("strong")).toHaveText(grundy);
  await expect(piece(page, "2,1")).toHaveAccessibleName("(2,1) leaves Grundy value 9");
  await page.getByLabel("Number of games").check();
  await expect(piece(page, "8,1")).toHaveAccessibleName(`(8,1) leaves ${gamesOn(7, 10)} games`);
  await expect(ownValue(page).locator("strong")).toHaveText(gamesOn(8, 10));
  const [name, text] = await save(page, "Download the picture");
  expect(name).toBe("chomp-8x10-games.svg");
  expect(text).toContain(gamesOn(7, 10));
});

test("a position is drawn, and bitten", async ({ page }) => {
  await page.goto("#/explore?board=2,1");
  await expect(pieces(page)).toHaveCount(3);
  await button(page, "Row 3, column 1").click();
  await expect(pieces(page)).toHaveCount(4);
  await button(page, "Row 1, column 4").click();
  await expect(page.getByRole("textbox")).toHaveValue("4,1,1");
  await expect(pieces(page)).toHaveCount(6);
  await piece(page, "2,1").click();
  await expect(page.getByRole("textbox")).toHaveValue("1x4");
  await page.goBack();
  await expect(pieces(page)).toHaveCount(6);
});

for (const [kind, label, typed, winning] of [
  ["Box", "Sides", "2x2x5", "(2,2,5) wins"],
  ["Divisors", "Number", "36", "6 wins"],
  ["Chocolate bar", "Coordinates", "1,2", "(0,0) wins"],
]) {
  test(`${kind} is solved`, async ({ page }) => {
    await page.goto("#/explore");
    await page.getByRole("radio", { name: kind }).check();
    await submit(page, label, typed);
    // The last picture stays until the answer comes.
    await expect(button(page, winning)).toBeVisible();
    await expect(page.locator("g.winning")).toHaveAccessibleName(winning);
  });
}

test("a shape with no poison of its own has one more game than its bites leave", async ({
  page,
}) => {
  await page.goto("#/explore?board=2,2/1&show=games");
  await expect(ownValue(page).locator("strong")).toHaveText(gamesOn(2, 2));
});

test("choosing a view shows what is in the field", async ({ page }) => {
  await page.goto("#/explore");
  await page.getByRole("textbox").fill("3x5");
  await page.getByLabel("Number of games").check();
  await expect(ownValue(page).locator("strong")).toHaveText(gamesOn(3, 5));
  await expect(page.getByRole("textbox")).toHaveValue("3x5");
});

test("a chocolate bar has axes, previews a cut, and says that it has no count", async ({
  page,
}) => {
  await page.goto("#/explore?kind=chocolate&board=2,5&height=z/2&show=grundy");
  await expect(ownValue(page).locator("strong")).toHaveText(String(2 ^ 5));
  await expect(page.locator(".board .axis")).toHaveText([..."012345z012y"]);
  await piece(page, "1,3").hover();
  const faces = page.locator(".board polygon.doomed");
  const cubes = await faces.evaluateAll((all) => all.map((it) => it.dataset.cube).sort());
  expect(cubes).toEqual(["0,4", "0,5", "1,4", "1,5", "2,4", "2,5"]);
  await expect(page.getByText("The games on a chocolate bar are not counted.")).toBeVisible();
  await piece(page, "1,3").click();
  await expect(page.getByLabel("Coordinates")).toHaveValue("1,3");
});
