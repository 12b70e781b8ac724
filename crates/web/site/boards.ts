/** What the page can tell from the text of a board, before the engine has read it. */

import type { Kind } from "./requests";

export function kindOf(board: string): Kind {
  if (board.startsWith("divisors ")) return "divisors";
  if (board.includes("/")) return "skew";
  const longSides = board.split(/[x×*]/i).filter((side) => side.trim() !== "1");
  return board.startsWith("heights ") || longSides.length > 2 ? "box" : "bar";
}

/** A bite as the page writes it. */
export const nameOf = (bite: string): string => (bite.includes(",") ? `(${bite})` : bite);

/** A name for a saved file, which any system allows. */
export const fileName = (...parts: string[]): string =>
  parts
    .join("-")
    .replace(/[^\w,.-]+/g, "_")
    .slice(0, 100);
