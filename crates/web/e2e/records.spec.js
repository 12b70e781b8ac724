import { readdirSync } from "node:fs";
import { button, expect, gamesOn, link, result, save, submit, test } from "./fixtures.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const filesIn = (folder) =>
  readdirSync(new URL(`../../../results/${folder}`, import.meta.url)).map(
    (it) => `${folder}/${it}`,
  );
const facts = (page) => page.locator("dd");

test("a table is browsed, copied and downloaded", async ({ page }) => {
  const file = "tables/games-19x19.csv";
  await page.goto("#/records");
  await page.getByRole("searchbox").fill("games 19x19");
  await expect(page.locator(".files li")).toHaveCount(1);
  await link(page, "Games on every bar to 19×19").click();
  await button(page, "Last").click();
  await expect(page.locator("td").last()).toHaveText(gamesOn(19, 19));
  await button(page, "Copy it all").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(result(file));
  expect(await save(page, "Download")).toEqual(["games-19x19.csv", result(file)]);
});

test("every record is listed with a description, and opens", async ({ page }) => {
  await page.goto("#/records");
  const files = ["pictures", "tables", "b-files", "oeis"].flatMap(filesIn);
  expect(files.length).toBeGreaterThan(30);
  await expect(page.locator(".files li")).toHaveCount(files.length);
  const entries = await page
    .locator(".files li")
    .evaluateAll((all) => all.map((it) => [it.firstChild.hash, it.lastChild.firstChild.data]));
  expect(entries.filter(([, description]) => !description.endsWith("."))).toEqual([]);
  expect(entries.map(([hash]) => hash.split("=")[1]).sort()).toEqual(files.sort());
  for (const file of files) {
    await page.goto(`#/records?file=${file}`);
    await expect(page.getByText(`Download ${file.split("/")[1]}`)).toBeVisible();
    await expect(page.locator("td, pre, svg").first()).toBeVisible();
  }
});

test("pictures and b-files are saved under their own names", async ({ page }) => {
  for (const file of ["pictures/growth.svg", "b-files/b225366.txt"]) {
    await page.goto(`#/records?file=${file}`);
    const name = file.split("/")[1];
    expect(await save(page, `Download ${name}`)).toEqual([name, result(file)]);
  }
});

test("the headlines agree with the tables, and lead to them", async ({ page }) => {
  await page.goto("#/records");
  const games = result("tables/games-diagonal.csv").match(/^20,20,(.*)/m)[1];
  await expect(page.locator(".headline").first()).toContainText(`has ${games.length} digits`);
  await link(page, "See the number").click();
  await expect(page.locator(".number")).toHaveText(games);
  await expect(page.locator(".number")).toBeInViewport();
  await link(page, "See the box").click();
  await expect(facts(page).nth(1)).toHaveText("(2,4,5) (2,5,4) (4,2,5) (4,5,2) (5,2,4) (5,4,2)");

  const tables = filesIn("tables").filter((file) => file.startsWith("tables/bites-"));
  const thrice = tables.flatMap((file) => [...result(file).matchAll(/^(\d+,\d+,).*(\n\1.*){2}/gm)]);
  expect(new Set(thrice.map((match) => match[1]))).toEqual(new Set(["10,42,"]));

  const addresses = await page
    .locator(".headline a")
    .evaluateAll((all) => all.map((it) => it.hash));
  for (const address of addresses.filter((it) => it.includes("file="))) {
    expect(result(address.split("=")[1])).not.toBe("");
  }
});

test("a size gives all that is recorded of it, however it is turned", async ({ page }) => {
  await page.goto("#/records");
  const grundy = result("tables/grundy-19x19.csv").match(/^8,10,(.*)/m)[1];
  const none = /^Not recorded/;
  for (const [size, known] of [
    ["8 x 10", [new RegExp(`^${gamesOn(8, 10)}Exactly`), "(4,9) (5,6)", grundy]],
    ["10×8", [new RegExp(`^${gamesOn(8, 10)}Exactly`), "(9,4) (6,5)", grundy]],
    ["10x42", [none, "(5,36) (7,30) (8,26)", none]],
    ["1x1", [/^1Exactly/, "None.", "0"]],
    ["5x4x5", [/Exactly/, "(3,1,3)", none]],
    ["25x25", [/^About 7.00 × 10 to the power 654/, none, none]],
  ]) {
    await submit(page, "Bar or box", size);
    await expect(facts(page)).toHaveText(known);
  }
  // A theorem gives the winning bite of that square, and nothing gives its Grundy value.
  await link(page, "Work it out").click();
  await expect(page.locator(".own-value")).toContainText("wins, by (2,2)");
});

test("the winning bites of a bar are on one line", async ({ page }) => {
  await page.goto("#/records?file=tables/bites-10x56.csv&page=11");
  await expect(page.locator("th")).toHaveText(["bar", "winning bites"]);
  await expect(page.getByRole("row", { name: "10×42" })).toContainText("(5,36) (7,30) (8,26)");
});
