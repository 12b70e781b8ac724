"""Questions about whole families of positions: by their squares, or by their lower rows."""

from __future__ import annotations

from typing import Any, SupportsIndex, cast

from typing_extensions import Unpack

from ._answers import GrundyPeriod, Period, Totals
from ._asking import ask, question
from ._errors import whole, whole_or_none
from ._native import Question
from ._options import Options
from ._positions import Position, subject_of


def census_of(name: str, squares: SupportsIndex, options: Options) -> Any:
    return ask(Question(name, whole("squares", squares)), options)


@question
def census(squares: SupportsIndex, **options: Unpack[Options]) -> dict[int, Totals]:
    """Totals over all positions of each size, from 1 square to `squares`.

    Each dict has `positions`, `games`, `p_positions`, `one_winning_bite`, `several_winning_bites`
    and `winning_bites`.

    >>> census(5)[5]["positions"]
    7
    """
    return cast("dict[int, Totals]", census_of("census", squares, options))


@question
def census_by_bites(
    squares: SupportsIndex, **options: Unpack[Options]
) -> dict[int, dict[int, int]]:
    """The games on all positions of each size, as `{squares: {bites: games}}`.

    >>> census_by_bites(2)
    {1: {1: 1}, 2: {1: 2, 2: 2}}
    """
    return cast("dict[int, dict[int, int]]", census_of("census_by_bites", squares, options))


@question
def census_by_grundy(
    squares: SupportsIndex, **options: Unpack[Options]
) -> dict[int, dict[int, int]]:
    """The positions of each size and value, as `{squares: {Grundy value: positions}}`.

    >>> census_by_grundy(3)[3]
    {0: 1, 2: 2}
    """
    return cast("dict[int, dict[int, int]]", census_of("census_by_grundy", squares, options))


@question
def census_p_positions(squares: SupportsIndex, **options: Unpack[Options]) -> dict[int, int]:
    """The number of P-positions of each size alone, by a method that reaches further.

    >>> census_p_positions(5)
    {1: 1, 2: 0, 3: 1, 4: 0, 5: 3}
    """
    return cast("dict[int, int]", census_of("census_p_positions", squares, options))


@question
def periods(
    below: Position | None = None,
    *,
    third_row_up_to: SupportsIndex | None = None,
    grundy: SupportsIndex = 0,
    up_to: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> list[Period]:
    """How the positions (a, b, *below) of one Grundy value end or repeat as b grows to `up_to`.

    Give the rows `below`, or `third_row_up_to` for every third row to that length. Each dict has
    `below` and `grundy`; the `period`, `start` and `pattern` of a - b, or the `last_a` and `last_b`
    of a family that ends; `first_a`; and whether this is `proved`.

    >>> periods([120])[0]["period"]
    2
    """
    value, reach = whole("grundy", grundy), whole_or_none("up_to", up_to)
    if (below is None) == (third_row_up_to is None):
        raise ValueError("give either the rows below the first two, or third_row_up_to")
    if below is None:
        asked = Question(
            "third_row_periods", whole("third_row_up_to", third_row_up_to), value, reach
        )
    else:
        asked = Question("periods", subject_of(below), value, reach)
    return cast("list[Period]", ask(asked, options))


@question
def grundy_periods(
    below: Position, *, up_to: SupportsIndex | None = None, **options: Unpack[Options]
) -> GrundyPeriod:
    """How the Grundy value of (a, *below), less a, repeats as a grows to `up_to`.

    The dict has the `period`, its `start`, the `pattern`, and whether this is `proved`.

    >>> grundy_periods([2])["proved"]
    True
    """
    asked = Question("grundy_periods", subject_of(below), whole_or_none("up_to", up_to))
    return cast(GrundyPeriod, ask(asked, options))
