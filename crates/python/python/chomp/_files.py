"""Checkpoints and result files, which are those of the command line."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any, SupportsIndex, cast

from typing_extensions import Unpack

from . import _native
from ._answers import Merged, Status, Verdict
from ._asking import ask, question
from ._errors import path, whole_or_none
from ._jobs import wait, warn
from ._options import Options
from ._positions import Position, subject_of
from ._sequences import items_of


def contents(file: object) -> bytes:
    try:
        return path("the file", file).read_bytes()
    except OSError as error:
        raise ValueError(f"cannot read the result file: {error}") from error


@question
def resume(directory: str | os.PathLike[str], **options: Unpack[Options]) -> Any:
    """Finishes the job in a checkpoint, whoever began it, and returns its answer."""
    if options.get("checkpoint") is not None:
        raise ValueError("the directory is the checkpoint: give no other")
    checkpoint = path("the directory", directory)
    return ask(_native.resume(checkpoint), {**options, "checkpoint": checkpoint})


def status(directory: str | os.PathLike[str]) -> Status:
    """How far the job in a checkpoint is: `job`, `complete`, the share `done`, and more."""
    return cast(Status, _native.status(path("the directory", directory)))


def merge(
    *directories: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    checkpoint: str | os.PathLike[str],
) -> Merged:
    """Gathers the finished passes of one question into `checkpoint`, from which `resume` goes on.

    The directories, given one by one or in a list, are only read. If they disagree on a pass, it
    raises RuntimeError, and `resume` runs that pass again. The dict has the `job`, `passes_added`,
    `passes_finished` and `passes`.
    """
    lists = ([it] if isinstance(it, str | os.PathLike) else it for it in directories)
    sources = [path("a directory", it) for some in lists for it in items_of("directories", some)]
    if not sources:
        raise ValueError("merge needs at least one directory")
    merged = cast(Merged, _native.merge(sources, path("checkpoint", checkpoint)))
    for warning in merged["warnings"]:
        warn(warning)
    if merged["disputes"]:
        raise RuntimeError("; ".join(merged["disputes"]))
    return merged


def show(file: str | os.PathLike[str]) -> Any:
    """The answer in a result file, once the file has passed its own checks."""
    read = contents(file)
    return wait(lambda settings: _native.show(read, settings), {})


@question
def verify(
    file: str | os.PathLike[str],
    *,
    recompute: bool = False,
    primes: SupportsIndex | None = None,
    within: Position | None = None,
    **options: Unpack[Options],
) -> Verdict:
    """Checks a result file against its own readings, and raises an error if it fails.

    With `recompute` the answer is computed again. With `primes` an exact count is only tested modulo
    so many fresh primes, which takes a pass for each. Either checks just the part of a table `within`
    a bar, if one is given. A difference raises RuntimeError.

    The dict has the `job`, whether it was `recomputed`, whether the second run had the `same_method`
    as the first, and whether it `repeated` any of it with the same moduli too. After a test by
    `primes` it has them, and the `log10_chance` that a count which is wrong by accident would pass.
    """
    record, computes = options.get("record"), bool(recompute) or primes is not None
    if not computes and any(it is not None for it in (within, record, options.get("checkpoint"))):
        raise ValueError("within, checkpoint and record belong to a second run: add recompute=True")
    if primes is not None and record is not None:
        raise ValueError("a test by primes computes no whole answer, so it has no record")
    read, part = contents(file), None if within is None else subject_of(within)
    if record is not None and path("record", record).resolve() == path("", file).resolve():
        raise ValueError("record would replace the file that is being checked")
    check = _native.Verify(read, computes, part, whole_or_none("primes", primes))
    return cast(Verdict, ask(check, options))
