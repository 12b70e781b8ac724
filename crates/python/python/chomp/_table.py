"""Many questions about the positions inside one bound."""

from __future__ import annotations

import os
import threading
from functools import partial
from typing import Any, cast

from typing_extensions import Unpack

from ._answers import Solution
from ._errors import shown
from ._jobs import settings_of, wait
from ._native import Lookup, Question
from ._options import Options
from ._positions import Diagram, Position, subject_of
from ._sequences import Rows


class Table:
    """Answers for every position inside `bound`, or inside its mirror image.

    Each kind of question is swept on its first use, with these options, and then looked up.
    The sweeps share the `memory`.

    >>> table = Table("8x8")
    >>> table.grundy([5, 2, 2, 1]), table.count([3, 2]), table.solve([3, 3])
    (5, 29, [(2, 3)])
    """

    __module__ = "chomp"

    def __init__(self, bound: str | Rows, **options: Unpack[Options]) -> None:
        settings_of(options)
        if options.get("checkpoint") is not None or options.get("record") is not None:
            raise ValueError("a table is held in memory: it has no checkpoint and no record")
        self._bound = Diagram(bound)
        self._options = options
        self._swept: dict[str, Lookup] = {}
        # By process, since a forked child may inherit a lock that nobody will release.
        self._locks: dict[int, threading.RLock] = {}

    @property
    def bound(self) -> Diagram:
        """The largest position."""
        return self._bound

    def count(self, position: Position) -> int:
        """As `chomp.count`."""
        return cast(int, self._look_up("count", position))

    def grundy(self, position: Position) -> int:
        """As `chomp.grundy`."""
        return cast(int, self._look_up("grundy", position))

    def solve(self, position: Position) -> Solution:
        """As `chomp.solve`."""
        bites, rows = self._look_up("solve", position)
        return Solution(bites, tuple.__new__(Diagram, rows))

    def _look_up(self, kind: str, position: Position) -> Any:
        subject = subject_of(position)
        found = (self._swept.get(kind) or self._sweep(kind)).get(subject)
        if found is not None:
            return found
        if not subject.rows():
            raise ValueError("the position is empty: the game is over, and nobody has a move")
        raise ValueError(f"{shown(position)} does not fit inside {self!r}")

    def _sweep(self, kind: str) -> Lookup:
        with self._locks.setdefault(os.getpid(), threading.RLock()):
            if kind not in self._swept:
                asked = Question(kind, subject_of(self._bound), None)
                self._swept[kind] = wait(asked.table, self._options_left())
            return self._swept[kind]

    def _options_left(self) -> Options:
        """The options, with `memory` less what the earlier sweeps hold."""
        if (memory := settings_of(self._options).memory) is None:
            return self._options
        held = sum(lookup.bytes for lookup in self._swept.values())
        return {**self._options, "memory": max(memory - held, 1)}

    def __repr__(self) -> str:
        return f"Table({subject_of(self._bound).text()!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy sweeps again."""
        return partial(Table, **self._options), (self._bound,)
