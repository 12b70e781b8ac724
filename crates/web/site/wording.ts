/** The site's words for what the engine is doing, and for why it has no answer. */

import { kindOf } from "./boards";
import type { Kind, Refusal, Request } from "./requests";
import { Trouble } from "./trouble";

/** Sizes that every page takes at once. */
const SIZES_THAT_WORK: Record<Kind, string> = {
  bar: "Try a bar such as 10x10 or 3x40.",
  skew: "Try a smaller shape, such as 6,6,5,4/2,1.",
  box: "Try a box such as 3x3x4.",
  divisors: "Try a number with fewer divisors, such as 720.",
  chocolate: "Try smaller coordinates, such as 4,9.",
};

const AS_A_BAR = "Write a bar as 4x7, or the lengths of its rows as 6,4,4,1.";
const SPELLINGS: Record<Kind, string> = {
  bar: AS_A_BAR,
  skew: "Write the rows of a shape and those cut from its corner as 6,6,5,4/2,1.",
  box: "Write the sides of a box as 3x3x4.",
  divisors: "Write a whole number from 1 up, of at most 19 digits, such as 720.",
  chocolate: "Write two or three whole numbers, such as 4,9 or 2,3,7.",
};

/** The largest side that a guess may have, so that no guess is refused in its turn. */
const LARGEST_GUESS = 10;

const shortened = (text: string): string => (text.length > 40 ? `${text.slice(0, 40)}…` : text);

/** A board as a sentence names it. */
const inWords = (board: string): string =>
  shortened(board.replace(/^divisors /, "the divisors of "));

export function activity(request: Request): string {
  if (request.ask === "example") return "Drawing";
  const board = inWords(request.board);
  return {
    game: "Setting up",
    advice: "Thinking",
    explore: `Working out each bite of ${board}`,
    about: "Setting up",
    count: `Counting ${board}`,
    lengths: `Counting ${board} by length`,
    lattice: "Drawing",
    estimate: `Estimating ${board}`,
  }[request.ask];
}

/** What the numbers in a text that is no board may have meant. */
function guesses(typed: string): string[] {
  const numbers = (/^[\d\s,;a-z]+$/i.test(typed) ? (typed.match(/\d+/g) ?? []) : []).map(Number);
  const [first = 0, second = first] = numbers;
  if (first === 0 || numbers.includes(0) || numbers.length > LARGEST_GUESS) return [];
  const row = numbers.length === 1 && first <= 100 ? [`1x${first} for one row`] : [];
  if (Math.max(...numbers) > LARGEST_GUESS) return row;
  const bar = numbers.length <= 2 ? [`${first}x${second} for a bar`] : [];
  const rows = numbers.length > 1 ? [`${numbers.sort((a, b) => b - a).join()} for rows`] : [];
  return [...bar, ...row, ...rows];
}

function unreadable(board: string, kind: Kind): string {
  const typed = kind === "divisors" ? board.replace("divisors ", "") : board;
  const meant = kind === "bar" ? guesses(typed) : [];
  const advice = meant.length > 0 ? `Write ${meant.join(", or ")}.` : SPELLINGS[kind];
  return `${typed ? `“${shortened(typed)}” is not a board` : "The field is empty"}. ${advice}`;
}

/** The library's sentence about a height, which may stand over the text and a caret. */
function badHeight(why: string): Trouble {
  const [sentence = "", text, caret] = why.split("\n");
  const cause = sentence.replace(/^at character \d+: /, "").replace(/`(.*?)`/g, "“$1”");
  if (text === undefined || caret === undefined) {
    return new Trouble(`There is no such chocolate bar: ${cause}.`, { isRefusal: true });
  }
  const [letters, at] = [[...text], caret.indexOf("^")];
  const [before, after] = [letters.slice(0, at).join(""), letters.slice(at + 1).join("")];
  return new Trouble(`The height cannot be read: ${cause}.`, {
    isRefusal: true,
    mistake: [before.trimStart(), letters[at] ?? " ", after],
  });
}

export function explain(refusal: Refusal, request: Request): Trouble {
  const board = "board" in request ? request.board : "";
  const kind = "height" in request && request.height !== null ? "chocolate" : kindOf(board);
  const refuse = (cause: string, advice = SIZES_THAT_WORK[kind]): Trouble =>
    new Trouble(`${cause} ${advice}`.trim(), { isRefusal: true });
  const name = inWords(board);
  switch (refusal.kind) {
    case "unreadable":
      return refuse(unreadable(board, kind), "");
    case "bad_height":
      return badHeight(refusal.why);
    case "empty":
      return refuse("That board has no squares.", AS_A_BAR);
    case "infinite":
      return refuse("This site has only finite boards.", AS_A_BAR);
    case "unsupported":
      return refuse(`This cannot be worked out for ${name}.`, SIZES_THAT_WORK.bar);
    case "too_large_to_draw":
      return refuse(`The picture of ${name} would be too large.`);
    case "too_large_to_compute":
      return refuse(
        request.ask === "advice"
          ? `The board is too large: the computer cannot play or give hints on ${name}.`
          : `The board is too large: a browser cannot work this out for ${name}.`,
      );
    case "out_of_memory":
      return new Trouble(
        `The browser ran out of memory. Closing other tabs may help. ${SIZES_THAT_WORK[kind]}`,
      );
    case "failed":
      return new Trouble(`The game’s engine stopped on a fault of its own (${refusal.why}).`);
  }
}
