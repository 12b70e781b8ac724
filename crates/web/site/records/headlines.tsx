/** The main results, from results/README.md. */

import type { JSX } from "preact";
import { linkTo } from "../address";
import { showLookUp } from "./one-size";

interface Headline {
  title: string;
  meaning: string;
  check: string;
  link: [string, { size: string } | { file: string }];
}

const HEADLINES: Headline[] = [
  {
    title: "The games on every bar to 20×20 are counted exactly",
    meaning:
      "The number of ways to play a whole game on 20×20 has 384 digits. Long bars are counted " +
      "too, to 3×500, 4×200, 5×100 and 10×25.",
    check:
      "The bars from 11×20 to 19×20 gave the same remainders on division by 30013 in a second " +
      "run. All the others, and 20×20 itself, were counted twice in full.",
    link: ["See the number", { size: "20x20" }],
  },
  {
    title: "Every bar to 22×22 is solved",
    meaning:
      "The first player can win on any bar but 1×1, yet the proof of that names no bite. These " +
      "tables give every winning first bite.",
    check:
      "A second run agreed on every bar to 21×22. The rest are mirror images, and one square, " +
      "which a theorem settles.",
    link: ["See them in one picture", { file: "pictures/opening-bites.svg" }],
  },
  {
    title: "10×42 has three winning bites",
    meaning:
      "Most bars have just one. Among all those solved here, which reach 6×300, 10×56 and 16×29, " +
      "no other has three.",
    check: "Each table was computed twice, and the tables agree wherever they overlap.",
    link: ["See the three bites", { size: "10x42" }],
  },
  {
    title: "Grundy values to 19×19",
    meaning:
      "A position’s Grundy value is the heap of Nim that plays like it. It tells who wins when " +
      "several bars are played side by side.",
    check: "A second run, which split the work differently and used no symmetry, agreed on all.",
    link: ["See the table", { file: "tables/grundy-19x19.csv" }],
  },
  {
    title: "Every box to 5×5×6 is solved",
    meaning:
      "In three dimensions, 5×5×5 is won by the bite (2,4,5), in any of its six orders. The games " +
      "are counted up to that box.",
    check: "Each box was computed twice, with its positions numbered differently.",
    link: ["See the box", { size: "5x5x5" }],
  },
  {
    title: "Lost positions to 150 squares",
    meaning:
      "For each number of squares, this counts the positions in which the player to move loses.",
    check: "A separate run, which finds whole Grundy values, agrees up to 100 squares.",
    link: ["See the counts", { file: "tables/p-positions-150.csv" }],
  },
];

export function Headlines(): JSX.Element {
  return (
    <>
      {HEADLINES.map(({ title, meaning, check, link: [label, settings] }) => (
        <article key={title} class="panel headline">
          <h2>{title}</h2>
          <p>{meaning}</p>
          <p class="help">How it was checked: {check.replace(/^./, (it) => it.toLowerCase())}</p>
          <p>
            <a
              href={linkTo("records", settings)}
              onClick={"size" in settings ? showLookUp : undefined}
            >
              {label}
            </a>
          </p>
        </article>
      ))}
    </>
  );
}
