import { button, expect, piece, pieces, submit, test } from "./fixtures.js";

const story = (page) => page.locator(".story");

/** Plays to the end, and chooses each of the visitor's bites by `choose`. */
async function playOut(page, choose) {
  for (;;) {
    await expect(story(page)).toHaveText(/Your turn|ate the poison/);
    const before = await page.locator(".bites li").count();
    if ((await story(page).textContent()).includes("ate")) return;
    await (await choose()).click();
    await expect(page.locator(".bites li").nth(before)).toBeVisible();
  }
}

test("the perfect player punishes a bad opening", async ({ page }) => {
  await page.goto("#/play?board=3x4");
  await playOut(page, () => pieces(page).last());
  await expect(story(page)).toHaveText(/You ate the poison. The computer wins!/);
});

for (const opponent of ["perfect", "easy"]) {
  test(`the hints beat the ${opponent} player`, async ({ page }) => {
    await page.goto(`#/play?board=4x5&opponent=${opponent}`);
    await button(page, "Hints").click();
    await playOut(page, () => page.locator("g.winning").first());
    await expect(story(page)).toHaveText(/The computer ate the poison. You win!/);
  });
}

test("the computer may begin, and has the winning bite of 12x12", async ({ page }) => {
  await page.goto("#/play?board=12x12&first=computer");
  await expect(story(page)).toHaveText(/The computer bit \(2,2\). Your turn/);
  await expect(button(page, "Undo")).toBeDisabled();
});

test("a bite shows what it would eat", async ({ page }) => {
  await page.goto("#/play?board=5,4,2");
  await piece(page, "2,2").hover();
  const doomed = page.locator(".doomed");
  const bites = await doomed.evaluateAll((all) => all.map((it) => it.dataset.bite));
  expect(bites).toEqual(["2,2", "2,3", "2,4", "3,2"]);
  await expect(page.getByText("It eats 4 of 11")).toBeVisible();
});

test("undo, Back, Forward, a reload and another page keep the game", async ({ page }) => {
  await page.goto("#/play?board=3x3");
  await piece(page, "3,3").click();
  await expect(pieces(page)).toHaveCount(5);
  await page.reload();
  await expect(pieces(page)).toHaveCount(5);
  await page.goBack();
  await expect(pieces(page)).toHaveCount(9);
  await page.goForward();
  await expect(pieces(page)).toHaveCount(5);
  await page.getByRole("link", { name: "Records" }).click();
  await page.getByRole("link", { name: "Play" }).click();
  await expect(pieces(page)).toHaveCount(5);
  await button(page, "Undo").click();
  await expect(pieces(page)).toHaveCount(9);
});

test("two people play by keyboard alone", async ({ page }) => {
  await page.goto("#/play?board=2x3&opponent=person");
  await expect(pieces(page)).toHaveCount(6);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "ArrowUp", "ArrowLeft", "Enter");
  await expect(story(page)).toHaveText(/Player 1 bit \(1,2\)/);
  await press("ArrowDown", "Space");
  await expect(story(page)).toHaveText(/Player 2 bit \(2,1\)/);
  await press("Enter");
  await expect(story(page)).toHaveText(/Player 1 ate the poison. Player 2 wins!/);
});

for (const [typed, cause] of [
  ["4y7", /4y7/],
  ["60x60", /memory|large|limit/],
]) {
  test(`${typed} is refused beside its field, and the game stays`, async ({ page }) => {
    await page.goto("#/play?board=3x3&bites=3,3+2,2");
    await submit(page, "Bar or rows", typed);
    await expect(page.getByRole("textbox")).toHaveAccessibleDescription(cause);
    await expect(page.getByRole("textbox")).toHaveValue(typed);
    await expect(pieces(page)).toHaveCount(5);
  });
}

test("an illegal bite in the address is named, and those before it stand", async ({ page }) => {
  await page.goto("#/play?board=3x3&bites=2,2+3,3");
  await expect(page.getByRole("alert")).toHaveText(/Bite 2 of the address/);
  await expect(pieces(page)).toHaveCount(5);
  await button(page, "Go on from here").click();
  await expect(story(page)).toHaveText(/Your turn/);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 700 } });

  test("one tap aims and a second bites", async ({ page }) => {
    await page.goto("#/play?opponent=person");
    await piece(page, "3,4").tap();
    await expect(page.locator(".doomed")).toHaveCount(8);
    await piece(page, "4,7").tap();
    await expect(page.locator(".doomed")).toHaveCount(1);
    await piece(page, "4,7").tap();
    await expect(pieces(page)).toHaveCount(27);
  });
});
