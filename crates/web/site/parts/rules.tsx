/** The rules of each kind of board, with a picture of one bite. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../engine";
import type { Kind } from "../requests";
import { recall, remember } from "../storage";
import { useWork } from "../work";
import { Picture } from "./picture";

const ON_SQUARES =
  "Two players take turns. Click or tap a square to eat it, with every square below it and to " +
  "its right.";

/** The rules, and what the picture of `src/rules.rs` shows. */
const RULES: Record<Kind, [string, string]> = {
  bar: [
    `${ON_SQUARES} The skull is poison: whoever eats it loses.`,
    "The bite ★ is (2,3): row 2, column 3. It ate six squares.",
  ],
  skew: [
    `${ON_SQUARES} Whoever eats the skull loses. If there is none, whoever eats the last square wins.`,
    "The bite ★ is (2,3): row 2, column 3. It ate five squares.",
  ],
  box: [
    "Two players take turns. The box is drawn in slices. Click or tap a cube to eat it, with " +
      "every cube below it and to its right, in its own slice and in all that lie beyond. The " +
      "skull is poison: whoever eats it loses.",
    "The bite ★ is (2,2,1): row 2, column 2, slice 1. It ate four cubes.",
  ],
  divisors: [
    "Two players take turns. Click or tap a divisor to eat it, with all its multiples. The " +
      "number 1 is poison: whoever eats it loses.",
    "Among the divisors of 36, the bite ★ of 6 also ate 12, 18 and 36.",
  ],
  chocolate: [
    "Two players take turns. Cut the bar along one whole groove, and eat the part without the " +
      "bitter green cube. Whoever is left with only that cube loses. The numbered pieces under " +
      "a bar are its cuts.",
    "Cutting z down to 3 takes the pale cubes off the bar (2,5), and leaves (1,3).",
  ],
};

// They are open throughout a first visit, unless they are closed.
if (!recall("visited", "localStorage")) remember("rules", "open");
remember("visited", "yes", "localStorage");

export function Rules({ kind }: { kind: Kind }): JSX.Element {
  const [isOpen, setOpen] = useState(recall("rules") === "open");
  const [rules, example] = RULES[kind];
  const { answer: svg } = useWork(isOpen ? ask({ ask: "example", kind }) : null);
  return (
    <details
      class="panel rules"
      open={isOpen}
      onToggle={({ currentTarget: { open } }) => {
        setOpen(open);
        remember("rules", open ? "open" : "closed");
      }}
    >
      <summary>How to play</summary>
      <p>{rules}</p>
      <div class={`example ${kind}`}>{svg && <Picture svg={svg} name={example} />}</div>
      <p class="help">{example}</p>
    </details>
  );
}
