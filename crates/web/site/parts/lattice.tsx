/** The lattice of positions, filled in one layer at a time. */

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Address, go } from "../address";
import { Action } from "./controls";
import { AddressProblems } from "./messages";
import { hang, titleOf } from "./picture";
import { Scroller } from "./scroller";

const CARD = "g[data-position]";

const cardsOf = (root: ParentNode): SVGElement[] => [...root.querySelectorAll<SVGElement>(CARD)];
const layerOf = (card: SVGElement): number => Number(card.dataset.layer);

export function Lattice({ svg, address: shared }: { svg: string; address: Address }): JSX.Element {
  // A copy, so that the problems of the layer are shown here alone, and no others are.
  const address = new Address(shared.with({}));
  const holder = useRef<HTMLDivElement>(null);
  const cards = useMemo(
    () => cardsOf(new DOMParser().parseFromString(svg, "image/svg+xml")),
    [svg],
  );
  const last = Math.max(...cards.map(layerOf));
  const layer = address.number("layer", 0, last);
  const sums = cards.filter((card) => layerOf(card) === layer);
  const picked = address.text("card", "");
  const chosen = sums.find((card) => card.dataset.position === picked) ?? sums[0];
  const step = (to: number): void => go({ layer: String(to), card: null });
  const pick = (card: SVGElement): void =>
    go({ layer: String(layerOf(card)), card: card.dataset.position ?? null });

  useLayoutEffect(() => {
    if (holder.current) hang(holder.current, svg).setAttribute("role", "img");
  }, [svg]);

  useLayoutEffect(() => {
    const frame = holder.current?.parentElement;
    if (!frame) return;
    const sources = chosen?.dataset.from?.split(" ") ?? [];
    for (const card of cardsOf(frame)) {
      const { position = "" } = card.dataset;
      const isChosen = position === chosen?.dataset.position;
      card.classList.toggle("later", layerOf(card) > layer);
      card.classList.toggle("source", sources.includes(position));
      card.classList.toggle("sum", isChosen);
      if (!isChosen) continue;
      const [box, view] = [card.getBoundingClientRect(), frame.getBoundingClientRect()];
      frame.scrollBy(box.x - view.x - view.width * 0.7, box.y - view.y - view.height / 2);
    }
  }, [svg, layer, chosen]);

  function click(event: MouseEvent): void {
    const card = (event.target as Element).closest<SVGElement>(CARD);
    if (card) pick(card);
  }

  return (
    <>
      <p>
        The games on a position are the sum of the games on what each bite leaves. Those have fewer
        squares, so each layer follows from the ones before. Dashed cards add up to the bold one.
      </p>
      <AddressProblems address={address} />
      <p class="pager">
        <strong role="status">
          Layer {layer} of {last}
        </strong>
        <Action label="Previous layer" can={layer > 0} act={() => step(layer - 1)} />
        <Action label="Next layer" can={layer < last} act={() => step(layer + 1)} />
      </p>
      <Scroller name="The lattice of positions">
        <div class="picture lattice" ref={holder} onClick={click} />
      </Scroller>
      <ul class="sums" aria-label="The sums of this layer">
        {sums.map((card) => (
          <li key={card.dataset.position}>
            <button aria-pressed={card === chosen} onClick={() => pick(card)}>
              {titleOf(card)}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
