import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";
import typescript from "typescript";

const site = join(import.meta.dirname, "../site");

test("the modules of the site form no circle", () => {
  const files = readdirSync(site, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  const importsOf = (file) =>
    typescript
      .preProcessFile(readFileSync(join(site, file), "utf8"))
      .importedFiles.map(({ fileName }) => join(dirname(file), fileName));
  const uses = new Map(files.map((file) => [file.replace(/\.tsx?$/, ""), importsOf(file)]));
  expect(uses.get("views/play")).toContain("work");
  const findLeaf = () => [...uses].find(([, used]) => !used.some((it) => uses.has(it)));
  for (let leaf; (leaf = findLeaf());) uses.delete(leaf[0]);
  expect([...uses.keys()], "these are in a circle, or use one").toEqual([]);
});
