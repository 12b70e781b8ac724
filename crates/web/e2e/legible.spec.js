// Every view can be read, from a phone to a projector, and stays still under a finger.

import AxeBuilder from "@axe-core/playwright";
import { button, expect, piece, pieces, runsOf, test, watchWorkers } from "./fixtures.js";

/** Each view, and what shows that it is complete. */
const VIEWS = {
  "play?hints=on": "g.winning",
  "play?board=12x12": '[data-bite="12,12"]',
  "explore?show=grundy": ".board [data-bite]",
  "explore?kind=divisors&board=720&show=games": ".board [data-bite]",
  "explore?kind=chocolate": ".board [data-bite]",
  "count?layer=4": "main:has(.column) .sum",
  "count?board=19x19": ".number",
  "records?size=3x200": ".number",
  "records?file=tables/games-19x19.csv&page=8": "td",
  "records?file=tables/census-100.csv&page=2": "td",
  "records?file=pictures/opening-bites.svg": "svg",
  "records?file=pictures/growth.svg": "svg",
};

/** Runs in the page: the text that is too small or cut off, and pictures that scroll unannounced. */
function illegible() {
  const faults = [];
  for (const label of document.querySelectorAll("svg text")) {
    const { a, b } = label.getScreenCTM();
    const pixels = parseFloat(getComputedStyle(label).fontSize) * Math.hypot(a, b);
    if (pixels < 11) faults.push(`${label.textContent} is ${pixels} px`);
    const [own, whole] = [label, label.ownerSVGElement].map((it) => it.getBoundingClientRect());
    if (own.left < whole.left || own.right > whole.right)
      faults.push(`${label.textContent} is cut`);
  }
  for (const part of document.querySelectorAll("main :not(svg, svg *, input, .unseen)")) {
    const isCut = part.scrollWidth > part.clientWidth + 1 && part.clientWidth > 0;
    const isAnnounced = part.nextElementSibling?.matches(".scroll-sign");
    if (isCut && !isAnnounced) faults.push(`${part.outerHTML.slice(0, 80)} overflows`);
  }
  return faults;
}

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 340],
]) {
  test(`every view is accessible and legible, ${colorScheme} at ${width} pixels`, async ({
    page,
  }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const [view, sign] of Object.entries(VIEWS)) {
      await page.goto("about:blank");
      await page.goto(`#/${view}`);
      await expect(page.locator(sign).first()).toBeVisible();
      await expect.poll(() => page.evaluate(illegible), view).toEqual([]);
      const { violations } = await new AxeBuilder({ page }).exclude("svg[role=img] *").analyze();
      expect(violations.map(({ id, nodes }) => [view, id, nodes[0].html])).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(width);
    }
  });
}

test("the pictures of Records have no white ground in the dark", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("#/records?file=pictures/growth.svg");
  await expect(page.locator("svg > rect").first()).toHaveCSS("fill", "none");
  await page.goto("#/records?file=pictures/opening-bites.svg");
  await expect(page.locator(".axis").first()).toHaveCSS("fill", "rgb(208, 183, 156)");
  await expect(page.locator(".paper")).toHaveCount(0);
});

test("Cancel is in sight beside a large board", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await watchWorkers(page, /advice/);
  await page.goto("#/play?board=16x17&first=computer");
  await expect.poll(() => runsOf(page, "advice 16x17")).toBe(1);
  await expect(button(page, "Cancel")).toBeInViewport({ ratio: 1 });
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 700 } });

  const top = async (locator) => Math.round((await locator.boundingBox()).y);

  test("the board stays where it is through a whole game", async ({ page }) => {
    await page.goto("#/play?board=3x4&hints=on");
    await expect(page.locator(".example svg")).toBeVisible();
    await expect(page.getByText("Tap a piece to aim")).toBeVisible();
    await page.evaluate(() => {
      const [board, buttons] = document.querySelectorAll(".board .picture, .centred");
      const note = () => window.places.add(`${board.offsetTop} ${buttons.offsetTop}`);
      window.places = new Set();
      const changes = { subtree: true, childList: true, characterData: true };
      new MutationObserver(note).observe(document.body, changes);
    });
    const story = page.locator(".story");
    while (!(await story.textContent()).includes("ate")) {
      const [last, before] = [pieces(page).last(), await page.locator(".bites li").count()];
      await last.tap();
      await last.tap();
      await expect(page.locator(".bites li").nth(before)).toBeVisible();
      await expect(story).toHaveText(/Your turn|ate the poison/);
    }
    expect(await page.evaluate(() => window.places.size)).toBe(1);
  });

  test("Next, and a square of the sketch, stay under the finger", async ({ page }) => {
    await page.goto("#/records?file=tables/games-19x19.csv&page=7");
    const next = button(page, "Next");
    await next.scrollIntoViewIfNeeded();
    const before = await next.boundingBox();
    await next.tap();
    await expect(page.getByText("Page 8 of 8")).toBeVisible();
    expect(await next.boundingBox()).toEqual(before);

    await page.goto("#/explore?board=2,1");
    await expect(page.locator(".example svg")).toBeVisible();
    await expect(pieces(page)).toHaveCount(3);
    const square = button(page, "Row 3, column 9");
    await square.evaluate((it) => it.scrollIntoView({ block: "center" }));
    const place = await top(square);
    await square.tap();
    await expect(piece(page, "3,9")).toBeAttached();
    await expect.poll(async () => Math.abs((await top(square)) - place)).toBeLessThanOrEqual(2);
  });
});
