/** What each file of results/ is called, and what it holds. */

export const GROUPS = {
  games: ["How many games", "A game is a list of bites that ends with the poison."],
  bites: ["Who wins", "A bite is (row,column), counted from the poison at (1,1)."],
  theory: ["Grundy values and periods", "A position is lost just when its Grundy value is 0."],
  census: ["All positions of a size", "Totals over every position with so many squares."],
  "b-files": ["Sequences for the OEIS", "Each line of a b-file is an index and a term."],
  oeis: ["Drafts of OEIS entries", "They are in the OEIS’s internal format. None is submitted."],
} as const;

type Group = keyof typeof GROUPS;

/** The first pattern that fits a file gives its group, its title and its description. */
// prettier-ignore
const PATTERNS: [RegExp, Group, string, string][] = [
  [/^tables\/games-diagonal/, "games", "Games on n×n, to 20×20", "The exact number on each square bar."],
  [/^tables\/games-(\d+)x(\d+)/, "games", "Games on every bar to $1×$2", "The exact number on each bar."],
  [/^tables\/box-games/, "games", "Games on boxes", "The exact number on each box to 5×5×5."],
  [/^tables\/estimated-squares/, "games", "Estimates for large squares", "Decimal logarithms of the games, found by random play, and of their proved bounds."],
  [/^tables\/estimates/, "games", "Games on n×n against two formulas", "Decimal logarithms of the exact counts and of the formulas."],
  [/^tables\/growth/, "games", "Rates of growth", "The limits to which the counts seem to tend. They are not proved."],
  [/^pictures\/growth/, "games", "Picture of the growth", "The games on n×n, beside the formulas."],
  [/^tables\/polynomials\.csv/, "games", "Polynomials for short games", "The coefficients of the number of games on m×n with a given number of bites."],
  [/^tables\/polynomials/, "games", "Polynomials for short games, as text", "FB is the number of games of B bites on m×n."],
  [/^pictures\/opening-bites/, "bites", "Picture of the winning bites", "Every bar to 22×22, with its winning first bites in gold."],
  [/^tables\/bites-(\d+)x(\d+)/, "bites", "Winning bites to $1×$2", "Every winning first bite of each bar."],
  [/^tables\/box-bites/, "bites", "Winning bites of boxes", "Every winning first bite of each box to 5×5×6."],
  [/^tables\/grundy-(\d+)x(\d+)/, "theory", "Grundy values to $1×$2", "The value of each bar."],
  [/^tables\/infinite-(\d+)/, "theory", "Grundy values with two infinite rows", "Two endless rows over a third of up to $1 squares."],
  [/^tables\/periods/, "theory", "Periods of three rows", "The third rows, to 100,000 squares, over which the lost positions repeat with a period above 1."],
  [/^tables\/census-(\d+)-by-bites/, "census", "Games by squares and length, to $1", "The games of each length, on all positions together."],
  [/^tables\/census-(\d+)-by-grundy/, "census", "Positions by squares and Grundy value, to $1", "How many positions have each value."],
  [/^tables\/census-(\d+)/, "census", "Totals by squares, to $1", "Positions, games, lost positions and winning bites."],
  [/^tables\/p-positions-(\d+)/, "census", "P-positions by squares, to $1", "How many positions are lost for the player to move."],
];

/** The sequences, by the name of their b-file or draft. */
const SEQUENCES: Record<string, string> = {
  b112470: "Lost positions, by their number of squares.",
  b112472: "Positions with one winning bite, by their number of squares.",
  b112473: "Positions with several winning bites, by their number of squares.",
  b225366: "The Grundy value of n×n.",
  b284686: "Winning bites of all positions, by their number of squares.",
  ...Object.fromEntries(
    [284687, 284688, 284689, 284690, 284692, 284693, 284780, 284781, 284782, 284784].map(
      (entry, index) => [`b${entry}`, `Positions of Grundy value ${index + 1}, by their squares.`],
    ),
  ),
  b401278: "Positions, by their number of squares and their Grundy value.",
  b401279: "Games on all positions, by their number of squares and of bites.",
  b401280: "Games on all positions, by their number of squares.",
  "games-antidiagonals": "Games on m×n, read by antidiagonals.",
  "games-diagonal": "Games on n×n.",
  "games-row-3": "Games on 3×n.",
  "games-row-4": "Games on 4×n.",
  "games-row-5": "Games on 5×n.",
  "lost-row-4": "Lost positions inside 4×n.",
  "infinite-rows": "The Grundy value of two infinite rows over a row of n squares.",
};

export interface Entry {
  file: string;
  group: Group;
  title: string;
  description: string;
}

function describe(file: string): Entry {
  for (const [pattern, group, title, description] of PATTERNS) {
    const [matched] = pattern.exec(file) ?? [];
    if (!matched) continue;
    const filled = (text: string): string => matched.replace(pattern, text);
    return { file, group, title: filled(title), description: filled(description) };
  }
  const name = file.replace(/^.*\/|\.\w+$/g, "");
  const [group, title] = file.startsWith("oeis/")
    ? (["oeis", `Draft for ${name}`] as const)
    : (["b-files", /^b\d+$/.test(name) ? `OEIS A${name.slice(1)}` : `b-file ${name}`] as const);
  return { file, group, title, description: SEQUENCES[name] ?? "" };
}

export const CATALOGUE = RECORD_FILES.map(describe).sort((a, b) =>
  a.title.localeCompare(b.title, "en", { numeric: true }),
);
