"""The types of answers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import total_ordering
from numbers import Integral
from typing import Any, NoReturn, TypedDict

from ._native import Drawing
from ._positions import Bite, Board, Diagram, Part, board_of


class Solution(list[Bite]):
    """The winning bites of `position`, in order: none if the player to move loses.

    It equals the plain list of its bites, but cannot be changed, and draws them on the position.
    In an infinite position `settled` may be false, and there may then be one more.
    """

    __slots__ = ("position", "settled")
    __module__ = "chomp"

    def __init__(
        self, bites: Iterable[Bite], position: Diagram | Board | Part, settled: bool = True
    ) -> None:
        list.__init__(self, bites)
        self.position = position
        self.settled = settled

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (list(self), self.position, self.settled)

    def _repr_svg_(self) -> str | None:
        board = board_of(self.position)
        return board._subject.svg(list(map(board._bite_for_library, self)))

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("a solution cannot be changed: copy it with list()")

    append = clear = extend = insert = pop = remove = reverse = sort = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse


class Drawn:
    """A dict or list that a notebook shows as a picture. A copy is plain, and so is one that has
    been changed."""

    _plain: Callable[[Any], Any]

    def __init__(self, items: Iterable[Any], drawing: Drawing) -> None:
        super().__init__(items)  # type: ignore[call-arg]
        self._drawing, self._as_drawn = drawing, self._plain(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._plain, (self._plain(self),)

    def _repr_svg_(self) -> str | None:
        return self._drawing.svg() if self == self._as_drawn else None


class ByBite(Drawn, dict[Bite, Any]):
    """An answer for each bite, which is drawn on the board."""

    _plain = dict


class Replay(Drawn, list[Diagram]):
    """The positions of a game, which are drawn side by side."""

    _plain = list


@total_ordering
@dataclass(frozen=True)
class Omega:
    """The infinite Grundy value ω + `plus`.

    >>> 1000 < Omega(0) < Omega(1)
    True
    """

    __module__ = "chomp"

    plus: int

    def __lt__(self, other: object) -> bool:
        if isinstance(other, Omega):
            return self.plus < other.plus
        return False if isinstance(other, Integral) else NotImplemented


@dataclass(frozen=True)
class Unsettled:
    """The Grundy value of an infinite position, when only a lower bound is proved."""

    __module__ = "chomp"

    at_least: int | Omega


class Estimate(TypedDict):
    log10_games: float | None
    relative_error: float | None
    samples: int
    log10_lower: float
    log10_upper: float


class Totals(TypedDict):
    positions: int
    games: int
    p_positions: int
    one_winning_bite: int
    several_winning_bites: int
    winning_bites: int


class GrundyPeriod(TypedDict):
    period: int | None
    start: int | None
    pattern: tuple[int, ...]
    proved: bool


class Period(GrundyPeriod):
    below: Diagram
    grundy: int
    first_a: int | None
    last_a: int | None
    last_b: int | None


class Checked(TypedDict):
    positions: int
    counterexample: Diagram | None


class AllHeights(TypedDict):
    heights: int
    ns: int
    counterexample: tuple[int, ...] | None


class SweepPlan(TypedDict, total=False):
    """The keys that only the plan of a job of passes has."""

    route: str
    cut: int | None
    transposed: bool
    symmetric: bool
    workers: int
    workers_per_node: int
    groups: int
    threads: int
    disk_bytes: float
    least_disk_bytes: float
    exchanged_bytes: float
    between_nodes_bytes: float
    computing_seconds: float
    network_seconds: float
    balance: float


class Plan(SweepPlan):
    job: str
    positions: float
    memory: float
    memory_limit: float
    memory_bytes: float
    memory_limit_bytes: float
    fits: bool
    fewest_workers: int | None
    seconds: float
    open_ended: bool
    theorem: str | None
    method: str | None
    passes: int | None
    disk: float | None
    warnings: tuple[str, ...]


class Status(TypedDict):
    job: str
    method: str | None
    state: str
    complete: bool
    done: float
    finished_passes: int
    planned_passes: int
    passes_finished: int
    passes: int
    seconds_used: float
    runs: int
    last_save: str | None
    disk_bytes: int
    seconds: float
    seconds_left: float | None
    running: tuple[str, ...]
    bytes: int
    warnings: tuple[str, ...]


class Merged(TypedDict):
    job: str
    passes_added: int
    passes_finished: int
    passes: int
    disputes: tuple[str, ...]
    warnings: tuple[str, ...]


class Verdict(TypedDict):
    job: str
    recomputed: bool
    same_method: bool | None
    verdict: str
    same_sweep: bool
    repeated: bool
    primes: tuple[int, ...]
    log10_chance: float | None
