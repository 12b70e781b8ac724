"""Long calls of the native half, with their progress and warnings."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Callable
from typing import Any

from ._native import Settings
from ._options import Options, checked
from ._progress import Meter


def warn(message: str) -> None:
    """Warns at the user's own line."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, RuntimeWarning, stacklevel=level)


def settings_of(options: Options, meter: Meter | None = None) -> Settings:
    return Settings(*checked(options), (meter or Meter(False)).show, warn)


def wait(call: Callable[[Settings], Any], options: Options) -> Any:
    """Makes a call. It stops its own work on Ctrl-C, so nothing here needs a guard."""
    meter = Meter(options.get("progress"))
    try:
        return call(settings_of(options, meter))
    finally:
        meter.close()
