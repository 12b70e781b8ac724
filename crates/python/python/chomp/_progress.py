"""Where a long call's progress is shown."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from typing import TextIO, TypedDict

#: A call that ends sooner shows no bar, unless one was asked for.
QUIET_SECONDS = 1.0
REDRAW_SECONDS = 0.1
COLUMNS = 60


class Progress(TypedDict):
    """The share of the work that is done, from 0 to 1, and the time that goes with it."""

    done: float
    seconds: float
    seconds_left: float | None


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


def stream() -> TextIO:
    """A notebook paints the standard error red."""
    return sys.stdout if in_notebook() else sys.stderr


class Meter:
    """tqdm only spells its bar. A live one takes a global lock, which Ctrl-C can leave held."""

    def __init__(self, wanted: bool | Callable[[Progress], object] | None) -> None:
        self.callback = wanted if callable(wanted) else None
        watched = in_notebook() or (sys.stderr is not None and sys.stderr.isatty())
        self.draws = wanted is True or (wanted is None and watched)
        self.due = time.monotonic() + (0 if wanted else QUIET_SECONDS)
        self.has_drawn = False

    def show(self, progress: Progress) -> None:
        if self.callback:
            self.callback(progress)
        if not self.draws or time.monotonic() < self.due:
            return
        from tqdm import tqdm

        self.due, self.has_drawn = time.monotonic() + REDRAW_SECONDS, True
        clock, left = tqdm.format_interval, progress["seconds_left"]
        times = clock(progress["seconds"]) + ("" if left is None else f", {clock(left)} left")
        is_ascii = "utf" not in str(getattr(stream(), "encoding", "")).lower()
        form = "{percentage:3.0f}% |{bar}| {desc}"
        bar = tqdm.format_meter(progress["done"], 1, 0, COLUMNS, times, is_ascii, bar_format=form)
        print(f"\r{bar}", end="", file=stream(), flush=True)

    def close(self) -> None:
        if self.has_drawn:
            print(f"\r{'':{COLUMNS}}\r", end="", file=stream(), flush=True)
