import { button, cancelCount, expect, gamesOn, result, save, submit, test } from "./fixtures.js";

const number = (page) => page.locator(".number");

test("12x12 is counted exactly", async ({ page }) => {
  await page.goto("#/count");
  await submit(page, "Bar or rows", "12x12");
  await expect(number(page)).toHaveText(gamesOn(12, 12));
});

test("the games by length add up", async ({ page }) => {
  await page.goto("#/count?board=5x6");
  await expect(page.locator(".column")).toHaveCount(30);
  const games = await page.locator("td:last-child").allTextContents();
  expect(String(games.map(BigInt).reduce((a, b) => a + b))).toBe(gamesOn(5, 6));
  await page.getByText("The exact numbers").click();
  const [name, text] = await save(page, "Download as CSV");
  expect(name).toBe("games-by-length-5x6.csv");
  expect(text).toMatch(/^bites,games\n1,1\n2,29\n/);
});

test("the lattice is filled in layer by layer", async ({ page }) => {
  await page.goto("#/count?board=2x2");
  for (let layer = 1; layer <= 4; layer++) {
    await button(page, "Next layer").click();
    await expect(page.getByText(`Layer ${layer} of 4`)).toBeVisible();
  }
  await expect(page.locator(".sums")).toHaveText("games on 2,2: 1 + 2 + 2 + 5 = 10");
  await expect(page.locator(".source")).toHaveCount(4);
  await page.reload();
  await button(page, "Previous layer").click();
  await expect(page.locator(".later")).toHaveCount(1);
});

test("beyond reach there are an estimate, its bounds and the command", async ({ page }) => {
  await page.goto("#/count?board=19^18,18");
  await expect(number(page)).toContainText("to the power");
  // A good share of the games on 19x19 begin by leaving this.
  const [, leading, power] = (await number(page).textContent()).match(/([\d.]+) × 10\D+(\d+)/);
  const share = leading / Number(`${gamesOn(19, 19)}e-${power}`);
  expect(share).toBeGreaterThan(0.1);
  expect(share).toBeLessThan(1);
  await expect(page.getByText(/standard error is [\d.]+%/)).toBeVisible();
  await expect(page.getByText(/proved to lie between/)).toBeVisible();
  await expect(page.locator("code")).toHaveText("chomp count '19^18,18'");
});

test("a count that is on record is shown as such", async ({ page }) => {
  await page.goto("#/count?board=20x20");
  await expect(number(page)).toHaveText(
    result("tables/games-diagonal.csv").match(/^20,20,(.*)/m)[1],
  );
  await expect(page.getByText("It was not counted in this browser")).toBeVisible();
  await expect(page.locator("code")).toHaveText("chomp count 20x20");
});

test("the command is one that a shell takes, and a single row needs none", async ({ page }) => {
  await page.goto("#/count?board=30^29,5");
  await expect(page.locator("code")).toHaveText("chomp count '30^29,5'");
  await page.goto("#/count?board=(1000000)");
  await expect(page.getByText("301,030 digits")).toBeVisible();
});

test("a number of thousands of digits is rounded, and saved whole", async ({ page }) => {
  await page.goto("#/count?board=1x10001");
  await expect(number(page)).toHaveText("≈ 2.00 × 10 to the power 3010");
  expect(await save(page, "Download it")).toEqual(["games-1x10001.txt", `${2n ** 10000n}\n`]);
});

test("far beyond reach there are still the bounds", async ({ page }) => {
  await page.goto("#/count?board=1000x1000");
  await expect(page.getByText(/proved to lie between/)).toBeVisible();
});

test("a long count shows progress, is cancelled, and leaves the page working", async ({ page }) => {
  await page.goto("#/count?board=17x17&exact=on");
  await expect(page.locator("progress[value]")).toBeVisible();
  await cancelCount(page);
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await submit(page, "Bar or rows", "4x4");
  await expect(number(page)).toHaveText(gamesOn(4, 4));
});
