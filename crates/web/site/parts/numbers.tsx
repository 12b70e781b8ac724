/** Numbers that are too long for a line. */

import type { JSX } from "preact";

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

/** A number on a line of its own. */
export function LargeNumber({ digits }: { digits: string }): JSX.Element {
  return (
    <p class={digits.length > 120 ? "number long" : "number"}>
      <Digits digits={digits} />
    </p>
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

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;
