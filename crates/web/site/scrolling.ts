/** Keeps the visitor's place on a page whose parts arrive late and change their size. */

import { useLayoutEffect } from "preact/hooks";
import { recall, remember } from "./storage";

/** How far down the page was left, until it has grown that long or the visitor moves. */
let wanted: number | undefined;
/** The control that was pressed last, with its distance from the top of the screen and the page. */
let pressed: { control: Element; onScreen: number; onPage: number } | undefined;

function measure(control: Element): NonNullable<typeof pressed> {
  const onScreen = control.getBoundingClientRect().top;
  return { control, onScreen, onPage: onScreen + scrollY };
}

function settle(): void {
  if (wanted !== undefined) scrollTo(0, wanted);
  if (!pressed?.control.isConnected) return;
  const isInSight = pressed.onScreen >= 0 && pressed.onScreen < innerHeight;
  if (isInSight) scrollBy(0, measure(pressed.control).onScreen - pressed.onScreen);
  pressed = measure(pressed.control);
}

export function watchScrolling(): void {
  history.scrollRestoration = "manual";
  new ResizeObserver(settle).observe(document.body);
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, () => (wanted = pressed = undefined), { passive: true });
  }
  addEventListener("click", ({ target }) => {
    const control = (target as Element).closest("button, input[type=radio]");
    // A form's button makes way for its answer.
    pressed = control && !control.matches(".main") ? measure(control) : undefined;
  });
  addEventListener("scroll", () => {
    if (wanted !== undefined && Math.abs(scrollY - wanted) < 1) wanted = undefined;
    const now = pressed && measure(pressed.control);
    // If it has moved on the page as well, that was no scrolling of the visitor's.
    if (now && pressed && Math.abs(now.onPage - pressed.onPage) < 1) pressed = now;
  });
}

/** Opens each page where it was left, even after a reload. */
export function useScrollMemory(page: string): void {
  useLayoutEffect(() => {
    const top = Number(recall(`scroll ${page}`) ?? 0);
    scrollTo(0, top);
    wanted = Math.abs(scrollY - top) < 1 ? undefined : top;
    const note = (): void => remember(`scroll ${page}`, String(wanted ?? scrollY));
    addEventListener("scroll", note);
    addEventListener("pagehide", note);
    return () => {
      removeEventListener("scroll", note);
      removeEventListener("pagehide", note);
    };
  }, [page]);
}
