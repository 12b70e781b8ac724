"""The options that every long call takes."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypedDict

from ._errors import path, shown, size, whole_or_none
from ._progress import Progress

MOST_THREADS = 4096


class Options(TypedDict, total=False):
    """The keywords of every long call.

    threads: how many to use; by default one for each core.
    memory: the most to use, in bytes or as text such as "4G"; by default what is left.
    progress: True, False, or a function that is given a dict with `done`, `seconds` and
        `seconds_left`. By default a bar appears after a second, in a terminal or a notebook.
    checkpoint: a directory in which the work is saved, and from which it goes on.
    record: a result file to write, which `verify` can check.
    compute: whether to compute even what a theorem answers.
    """

    threads: int | None
    memory: int | str | None
    progress: bool | Callable[[Progress], object] | None
    checkpoint: str | os.PathLike[str] | None
    record: str | os.PathLike[str] | None
    compute: bool


def checked(
    options: Options,
) -> tuple[int | None, int | str | None, Path | None, bool, Path | None]:
    """`threads`, `memory`, `checkpoint`, `compute` and `record`, as the native half takes them."""
    for name in options.keys() - Options.__optional_keys__:
        known = ", ".join(sorted(Options.__optional_keys__))
        raise TypeError(f"unexpected keyword argument {name!r}; the options are {known}")
    memory, progress = options.get("memory"), options.get("progress")
    checkpoint, compute = options.get("checkpoint"), options.get("compute", False)
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise ValueError(f"progress must be True, False or a function, not {shown(progress)}")
    if not isinstance(compute, bool):
        raise ValueError(f"compute must be True or False, not {shown(compute)}")
    return (
        whole_or_none("threads", options.get("threads"), 1, MOST_THREADS),
        size("memory", memory),
        None if checkpoint is None else path("checkpoint", checkpoint),
        compute,
        record_of(options),
    )


def record_of(options: Options) -> Path | None:
    """The result file, once it is known that the work will not be lost on it."""
    if (given := options.get("record")) is None:
        return None
    file = path("record", given)
    if file.is_dir() or not file.parent.is_dir():
        raise ValueError(f"record must name a file in a directory that exists, not {file}")
    if not os.access(file if file.exists() else file.parent, os.W_OK):
        raise ValueError(f"record must name a file that can be written, not {file}")
    return file
