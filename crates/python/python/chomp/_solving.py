"""Who wins, and with which bites."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, SupportsIndex, cast

from typing_extensions import Unpack

from ._answers import Checked, Omega, Solution, Unsettled
from ._asking import ask, ask_lazily, question
from ._errors import text, whole, whole_or_none
from ._jobs import warn
from ._native import Question
from ._options import Options
from ._positions import Position, board_of, position_of, subject_of


@question
def solve(
    position: Position, *, up_to: SupportsIndex | None = None, **options: Unpack[Options]
) -> Solution:
    """Every winning bite, as `(row, column)` from 1. The list is empty if the mover loses.

    On other boards a bite is a cell, a divisor, a label, or the coordinates that a cut leaves.
    `up_to` bounds the search along infinite rows.

    >>> solve("8x10"), solve([2, 1])
    ([(4, 9), (5, 6)], [])
    """
    position = position_of(position)
    board = board_of(position)
    found = ask(Question("solve", subject_of(board), whole_or_none("up_to", up_to)), options)
    if not found.settled:
        warn(f"the search of {board} is not settled: it may have one more winning bite")
    return Solution(map(board._bite_from_library, found), position, found.settled)


@question
def grundy(
    position: Position, *, up_to: SupportsIndex | None = None, **options: Unpack[Options]
) -> int | Omega | Unsettled:
    """The Grundy value, which is 0 where the mover loses. The poison alone has 0.

    It is an int for a finite position. An infinite one may have an `Omega`, or be `Unsettled` by a
    search of its rows as far as `up_to`.

    >>> grundy([5, 2, 2, 1]), grundy("inf,1")
    (5, Omega(plus=1))
    """
    asked = Question("grundy", subject_of(position), whole_or_none("up_to", up_to))
    return cast("int | Omega | Unsettled", ask(asked, options))


@question
def positions(
    board: Position, *, grundy: SupportsIndex = 0, **options: Unpack[Options]
) -> Iterator[Any]:
    """The positions inside a board that have this Grundy value, lazily: by default the P-positions.

    Each is a `Diagram`. In a skew shape or a box of three dimensions it is a `Board`, and in any
    other poset a `Part`, the tuple of its maximal elements.

    >>> list(positions("2x3"))
    [(1,), (2, 1), (3, 2)]
    """
    bound = board_of(board)
    asked = Question("positions", subject_of(bound), whole("grundy", grundy))
    return ask_lazily(asked, options, lambda pair: bound._position_from_library(pair[0]))


@question
def count_positions(
    board: Position, *, grundy: SupportsIndex = 0, **options: Unpack[Options]
) -> int:
    """How many `positions` there are, without listing them.

    >>> count_positions("2x3")
    3
    """
    asked = Question("count_positions", subject_of(board), whole("grundy", grundy))
    return cast(int, ask(asked, options))


@question
def theorem(name: str, *, up_to: SupportsIndex, **options: Unpack[Options]) -> Checked:
    """Checks a theorem against the computed positions up to a size.

    The names are squares, hooks, two-rows, two-row-games, hook-games, sun-two, sun-three and
    gale-brouwer. The dict has the number of `positions` checked, and a `counterexample` or None.

    >>> theorem("squares", up_to=6)["counterexample"] is None
    True
    """
    asked = Question("theorem", text("the name", name), whole("up_to", up_to))
    return cast(Checked, ask(asked, options))
