/** What the tables say about one bar or box. */

import type { Task } from "../work";
import { parseTable, read } from "./files";

/** The sides of a bar or a box, however they are typed. */
export function sidesOf(typed: string): number[] | null {
  const sides = typed.trim().split(/\s*(?:[x×*]|by)\s*/i);
  return sides.length > 1 && sides.every((side) => /^0*[1-9]\d*$/.test(side))
    ? sides.map(Number)
    : null;
}

/** The rest of each line of a table that starts with this key, or null if there is no such line. */
async function lines(
  table: string,
  key: string[],
  signal: AbortSignal,
): Promise<string[][] | null> {
  const { rows } = parseTable(await read(`tables/${table}.csv`, signal));
  const found = rows.filter((row) => key.every((cell, at) => row[at] === cell));
  return found.length > 0 ? found.map((row) => row.slice(key.length)) : null;
}

/** The name of a table such as games-19x19 that holds this bar, as it stands. */
function tableOf(kind: string, rows: number, cols: number): string | undefined {
  const matches = RECORD_FILES.map((file) => /^tables\/((\w+)-(\d+)x(\d+))\.csv$/.exec(file));
  return matches.find(
    (it) => it?.[2] === kind && rows <= Number(it[3]) && cols <= Number(it[4]),
  )?.[1];
}

/**
 * The lines about a bar or box. Turning a board changes no value, so the tables have its sides in
 * rising order, and it is looked up so.
 */
async function about(
  kind: string,
  sides: number[],
  signal: AbortSignal,
): Promise<string[][] | null> {
  const rising = [...sides].sort((a, b) => a - b);
  const [rows = 0, cols = 0] = rising;
  if (sides.length > 2) {
    return kind === "grundy" ? null : lines(`box-${kind}`, [rising.join("x")], signal);
  }
  const table = tableOf(kind, rows, cols);
  return table ? lines(table, rising.map(String), signal) : null;
}

const value = async (kind: string, sides: number[], signal: AbortSignal): Promise<string | null> =>
  (await about(kind, sides, signal))?.[0]?.[0] ?? null;

async function winningBites(sides: number[], signal: AbortSignal): Promise<string[] | null> {
  // The poison alone has no winning bite, and so no line.
  if (sides.every((side) => side === 1)) return [];
  // Where each side stands among the rising ones, which turns a bite back.
  const order = [...sides.keys()].sort((a, b) => (sides[a] ?? 0) - (sides[b] ?? 0));
  const turned = (bite: string[]): string =>
    sides.map((_, axis) => bite[order.indexOf(axis)]).join();
  return (await about("bites", sides, signal))?.map(turned) ?? null;
}

/** Null stands for what is not recorded. */
export interface Recorded {
  games: string | null;
  log10Estimate: number | null;
  winningBites: string[] | null;
  grundy: string | null;
}

const lookingUp = <T>(what: string, sides: number[], run: Task<T>["run"]): Task<T> => ({
  key: `recorded ${what} ${sides.join()}`,
  group: "look-ups",
  doing: "Loading the records",
  run,
});

export const recordedGames = (sides: number[]): Task<string | null> =>
  lookingUp("games", sides, (signal) => value("games", sides, signal));

export const allRecorded = (sides: number[]): Task<Recorded> =>
  lookingUp("all", sides, async (signal) => {
    const [games, estimate, bites, grundy] = await Promise.all([
      value("games", sides, signal),
      lines("estimated-squares", [sides.join("x")], signal),
      winningBites(sides, signal),
      value("grundy", sides, signal),
    ]);
    const log10Estimate = estimate && Number(estimate[0]?.[0]);
    return { games, log10Estimate, winningBites: bites, grundy };
  });
