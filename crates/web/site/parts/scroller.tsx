import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  /** Given if it holds nothing that takes the focus, so that keys must scroll it by itself. */
  name?: string;
  children: ComponentChildren;
}

/** Fades each side beyond which there is more, so that a number that is cut there looks it. */
function fadeSides(frame: HTMLElement): void {
  const hidden = {
    left: frame.scrollLeft,
    right: frame.scrollWidth - frame.clientWidth - frame.scrollLeft,
  };
  for (const [side, pixels] of Object.entries(hidden)) {
    frame.style.setProperty(`--hidden-${side}`, `${pixels}px`);
  }
}

/** A frame for a picture, which says so when the picture does not fit. */
export function Scroller({ name, children }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [scrolls, setScrolls] = useState(false);
  useLayoutEffect(() => {
    const outer = frame.current;
    if (!outer?.firstElementChild) return;
    const observer = new ResizeObserver(() => {
      setScrolls(outer.scrollWidth > outer.clientWidth || outer.scrollHeight > outer.clientHeight);
      fadeSides(outer);
    });
    observer.observe(outer);
    observer.observe(outer.firstElementChild);
    return () => observer.disconnect();
  }, []);
  const asRegion =
    scrolls && name ? { role: "region" as const, "aria-label": name, tabIndex: 0 } : {};
  return (
    <>
      <div
        class={scrolls ? "scroller scrolls" : "scroller"}
        ref={frame}
        onScroll={(event) => fadeSides(event.currentTarget)}
        {...asRegion}
      >
        {children}
      </div>
      {scrolls && <p class="help scroll-sign">Scroll the picture to see all of it.</p>}
    </>
  );
}
