/** The library's pictures, inside the page. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Scroller } from "./scroller";

/** No label is drawn smaller than this many pixels: it grows as its picture shrinks. */
const LEAST_LABEL = 11.1;
/** How much larger than its own size a picture may grow, and how much smaller before it scrolls. */
const MOST_SCALE = 3.2;
const LEAST_SCALE = 0.86;
/** The same where no label has over two characters, so that each has room to grow. */
const LEAST_SCALE_IF_SHORT = 0.62;
const MARGIN = 8;

const labelSizer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const picture = target as SVGSVGElement;
    const scale = contentRect.width / picture.viewBox.baseVal.width;
    if (!picture.isConnected) labelSizer.unobserve(picture);
    else picture.style.setProperty("--least-label", `${LEAST_LABEL / scale}px`);
  }
});

/** Takes off the heading, whose words the page has itself, and the room that it took. */
function crop(picture: SVGSVGElement): void {
  const heading = picture.querySelectorAll(":scope > .caption, :scope > g > .caption");
  if (heading.length === 0) return;
  for (const part of [...heading, picture.querySelector(".paper")]) part?.remove();
  const { x, y, width, height } = picture.getBBox();
  const box = [x - MARGIN, y - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN];
  picture.setAttribute("viewBox", box.join(" "));
  picture.removeAttribute("height");
}

/** Puts the picture in the holder, and returns it. The library has escaped all text in it. */
export function hang(holder: HTMLElement, svg: string): SVGSVGElement {
  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const picture = document.importNode(parsed, true) as Element as SVGSVGElement;
  // As a child it would be a tooltip over everything.
  const title = picture.querySelector(":scope > title");
  picture.setAttribute("aria-label", title?.textContent ?? "");
  title?.remove();
  holder.replaceChildren(picture);
  crop(picture);
  const isShort = (label: Element): boolean =>
    label.textContent.length <= 2 && !label.matches(".name");
  const least = [...picture.querySelectorAll("text")].every(isShort)
    ? LEAST_SCALE_IF_SHORT
    : LEAST_SCALE;
  const { width, height } = picture.viewBox.baseVal;
  const fitting = `min(100%, ${width * MOST_SCALE}px, var(--tallest) * ${width / height})`;
  holder.style.width = `max(${width * least}px, ${fitting})`;
  labelSizer.observe(picture);
  return picture;
}

export const titleOf = (item: Element): string => item.querySelector("title")?.textContent ?? "";

/** A picture that is only looked at. */
export function Picture({ svg, name }: { svg: string; name: string }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    const picture = hang(holder.current, svg);
    picture.setAttribute("role", "img");
    picture.setAttribute("aria-label", name);
  }, [svg, name]);
  return (
    <Scroller name={name}>
      <div class="picture" ref={holder} />
    </Scroller>
  );
}
