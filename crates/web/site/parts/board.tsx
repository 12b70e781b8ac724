/** A picture of a board, whose pieces can be pointed at and bitten by mouse, touch or keys. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { nameOf } from "../boards";
import { followArrow, makeTabStop } from "./arrows";
import { hang, titleOf } from "./picture";
import { Scroller } from "./scroller";

const WHOLE = "g:is(.chocolate, .winning, .poison)[data-bite]";

const biteOf = (piece: SVGElement): string => piece.dataset.bite ?? "";
const numbers = (text?: string): number[] | undefined => text?.split(",").map(Number);
const cellOf = (piece: SVGElement): number[] | undefined => numbers(piece.dataset.cell);

/** The bites that a picture offers, without that of the poison. */
export function safeBites(svg: string): string[] {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
  return [...picture.querySelectorAll<SVGElement>(`${WHOLE}:not(.poison)`)].map(biteOf);
}

function eatenBy(bitten: SVGElement, pieces: SVGElement[]): SVGElement[] {
  const least = cellOf(bitten);
  if (!least) return [bitten];
  return pieces.filter((piece) => cellOf(piece)?.every((at, axis) => at >= (least[axis] ?? 0)));
}

/** Shades the cubes of a chocolate bar that a cut would take off. */
function previewCut(picture: Element, cut?: SVGElement): void {
  const left = numbers(cut?.dataset.bite) ?? [];
  for (const face of picture.querySelectorAll<SVGElement>("[data-cube]")) {
    const isPast = numbers(face.dataset.cube)?.some((at, axis) => at > (left[axis] ?? Infinity));
    face.classList.toggle("doomed", isPast);
  }
}

const labelOf = (piece: SVGElement): string =>
  (titleOf(piece) || nameOf(biteOf(piece))) + (piece.matches(".poison") ? ", the poison" : "");

interface Props {
  svg: string;
  /** Absent while no bite can be taken. */
  onBite?: (bite: string) => void;
  /** What stands under the board while no piece is pointed at. */
  help: { pointer: string; touch: string };
}

export function Board({ svg, onBite, help }: Props): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const pieces = useRef<SVGElement[]>([]);
  // A finger cannot hover, so its first tap only aims.
  const aim = useRef<{ piece?: SVGElement; tapOnlyAims?: boolean }>({});
  const [caption, setCaption] = useState("");

  useLayoutEffect(() => {
    if (!holder.current) return;
    const focused = pieces.current.find((piece) => piece === document.activeElement);
    const before = pieces.current.map(biteOf);
    const picture = hang(holder.current, svg);
    picture.setAttribute("role", "group");
    const all = (pieces.current = [...picture.querySelectorAll<SVGElement>(WHOLE)]);
    for (const text of picture.querySelectorAll("text")) text.setAttribute("aria-hidden", "true");
    for (const piece of all) {
      piece.setAttribute("role", "button");
      piece.setAttribute("aria-label", labelOf(piece));
    }
    // The focus stays on its piece, or falls back to the one before.
    const upTo = new Set(
      before.slice(0, focused ? before.indexOf(biteOf(focused)) + 1 : undefined),
    );
    const stop = all.findLast((piece) => upTo.has(biteOf(piece))) ?? all.at(-1);
    makeTabStop(stop, all);
    aim.current = {};
    setCaption("");
    if (focused) (stop ?? holder.current).focus({ preventScroll: true });
  }, [svg]);

  const pieceOf = (event: Event): SVGElement | undefined =>
    (event.target as Element).closest<SVGElement>(WHOLE) ?? undefined;

  function aimAt(piece?: SVGElement, isTap = false): void {
    aim.current.piece = piece;
    const eaten = new Set(piece && eatenBy(piece, pieces.current));
    for (const each of pieces.current) each.classList.toggle("doomed", eaten.has(each));
    if (holder.current) previewCut(holder.current, piece);
    const size = piece?.dataset.cell ? `. It eats ${eaten.size} of ${pieces.current.length}` : "";
    const again = isTap && onBite ? " Tap again to bite." : "";
    setCaption(piece ? `${labelOf(piece)}${size}.${again}` : "");
  }

  function click(event: MouseEvent): void {
    const piece = pieceOf(event);
    const { tapOnlyAims } = aim.current;
    aim.current.tapOnlyAims = false;
    if (tapOnlyAims || !piece) aimAt(piece, true);
    else onBite?.(biteOf(piece));
  }

  function press(event: KeyboardEvent): void {
    const piece = pieceOf(event);
    if (!piece) return;
    if (event.key !== "Enter" && event.key !== " ")
      return followArrow(event, piece, pieces.current);
    event.preventDefault();
    if (!event.repeat) onBite?.(biteOf(piece));
  }

  return (
    <div class="board">
      <Scroller>
        <div
          class={onBite ? "picture live" : "picture"}
          ref={holder}
          tabIndex={-1}
          onPointerOver={(event) => event.pointerType !== "touch" && aimAt(pieceOf(event))}
          onPointerLeave={(event) => event.pointerType !== "touch" && aimAt()}
          onPointerDown={(event) => {
            const isNew = pieceOf(event) !== aim.current.piece;
            aim.current.tapOnlyAims = event.pointerType === "touch" && isNew;
          }}
          onFocusIn={(event) => {
            const piece = pieceOf(event);
            if (piece) makeTabStop(piece, pieces.current);
            if (piece?.matches(":focus-visible")) aimAt(piece);
          }}
          onFocusOut={(event) => pieceOf(event) === aim.current.piece && aimAt()}
          onClick={click}
          onKeyDown={press}
        />
      </Scroller>
      <p class="caption-line">
        {caption || (matchMedia("(hover: none)").matches ? help.touch : help.pointer)}
      </p>
    </div>
  );
}
