/** The files of results/, and how they are read. */

import Papa from "papaparse";
import { download } from "../network";
import type { Task } from "../work";

export interface Rows {
  head: string[];
  rows: string[][];
}

export const baseName = (file: string): string => file.replace(/.*\//, "");

export async function read(file: string, signal: AbortSignal): Promise<string> {
  return (await download(`results/${file}`, `The file ${baseName(file)}`, signal)).text();
}

export const loading = (file: string): Task<string> => ({
  key: `file ${file}`,
  group: "records",
  doing: `Loading ${baseName(file)}`,
  run: (signal) => read(file, signal),
});

export function parseTable(csv: string): Rows {
  const [head = [], ...rows] = Papa.parse<string[]>(csv, {
    delimiter: ",",
    skipEmptyLines: true,
  }).data;
  return { head, rows };
}

/** A table as people read it: a bar is one cell, and all its winning bites are on its line. */
export function readable({ head, rows }: Rows): Rows {
  if (head[0] === "rows" && head[1] === "cols") {
    const joined = rows.map(([m, n, ...rest]) => [`${m}×${n}`, ...rest]);
    return readable({ head: ["bar", ...head.slice(2)], rows: joined });
  }
  const [key = "", second] = head;
  if (second !== "row" && second !== "x1") return { head, rows };
  const bites = new Map<string, string[]>();
  for (const [board = "", ...bite] of rows) {
    bites.set(board, [...(bites.get(board) ?? []), `(${bite.join()})`]);
  }
  return { head: [key, "winning bites"], rows: [...bites].map(([it, all]) => [it, all.join(" ")]) };
}
