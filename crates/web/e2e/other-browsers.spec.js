// A short run in Firefox and in WebKit. The other tests run in Chromium.

import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { expect, gamesOn, result, test } from "./fixtures.js";
import { find, startFirefox, startWebKit } from "./other-browsers.js";

for (const [name, start] of [
  ["Firefox", startFirefox],
  ["WebKit", startWebKit],
]) {
  test(`${name} plays a game, counts a bar and saves a file`, async ({ site }, info) => {
    test.skip(!find("apt-get"), `SKIPPED ${name}, which scripts/setup installs only with apt-get`);
    const folder = info.outputPath("home");
    mkdirSync(folder);
    const browser = await start(folder);
    console.log(`${name} ${browser.version}`);
    const textOf = (selector) =>
      expect.poll(() => browser.run(`document.querySelector('${selector}')?.textContent ?? ""`));
    try {
      // Against the hints, the computer can only draw the game out, a square at a time.
      await browser.open(`${site}#/play?board=2x3&hints=on`);
      for (const bite of [1, 3, 5]) {
        await textOf(".board g.winning").toContain("W");
        await browser.click(".board g.winning");
        await textOf(`.bites li:nth-child(${bite + 1})`).toContain("The computer");
      }
      await textOf(".story").toBe("The computer ate the poison. You win!");

      await browser.open(`${site}#/count?board=1x1`);
      await textOf(".number").toBe("1");
      await browser.enter("form input", "1");
      await textOf(".number").toBe("1024");
      await browser.open(`${site}#/count?board=10x10`);
      await textOf(".number").toBe(gamesOn(10, 10));

      await browser.open(`${site}#/records?file=tables/growth.csv`);
      await textOf(".record button").toBe("Download growth.csv");
      await browser.click(".record button");
      const file = `${folder}/growth.csv`;
      const saved = () => existsSync(file) && readFileSync(file, "utf8");
      await expect.poll(saved).toBe(result("tables/growth.csv"));
    } finally {
      await browser.close();
    }
  });
}
