/** Numbers that are too long for a line. */

import type { JSX } from "preact";
import { fileName } from "../boards";
import { Copy, Download } from "./controls";

/** Groups of three digits, which wrap, with no character between them to spoil a copy. */
export function Digits({ digits }: { digits: string }): JSX.Element {
  const first = digits.length % 3 || 3;
  const groups = [digits.slice(0, first), ...(digits.slice(first).match(/.../g) ?? [])];
  return (
    <span class="digits">
      {groups.map((group, at) => (
        <span key={at}>{group}</span>
      ))}
    </span>
  );
}

/** A longer number would push the rest of the page out of sight. */
const MOST_DIGITS_SHOWN = 2000;

/** An exact number of games, on a line of its own. */
export function ExactGames({ board, digits }: { board: string; digits: string }): JSX.Element {
  const isShown = digits.length <= MOST_DIGITS_SHOWN;
  return (
    <>
      {isShown ? (
        <p class={digits.length > 120 ? "number long" : "number"}>
          <Digits digits={digits} />
        </p>
      ) : (
        <p class="number">
          ≈&nbsp;
          <Power log10={Math.log10(Number(digits.slice(0, 15))) + digits.length - 15} />
        </p>
      )}
      <p class="row">
        {isShown ? "Exactly, in" : "The exact number has"} {digits.length.toLocaleString("en")}{" "}
        {digits.length === 1 ? "digit" : "digits"}.
        <Copy label="Copy the number" text={digits} />
        {!isShown && (
          <Download
            label="Download it"
            name={`${fileName("games", board)}.txt`}
            text={`${digits}\n`}
          />
        )}
      </p>
    </>
  );
}

interface PowerProps {
  log10: number;
  round?: (leading: number) => number;
}

export function Power({ log10, round = Math.round }: PowerProps): JSX.Element {
  const digits = round(10 ** ((log10 % 1) + 2));
  const [leading, exponent] = digits < 1000 ? [digits, 0] : [100, 1];
  return (
    <span class="power">
      {(leading / 100).toFixed(2)} × 10<span class="unseen"> to the power </span>
      <sup>{Math.floor(log10) + exponent}</sup>
    </span>
  );
}
