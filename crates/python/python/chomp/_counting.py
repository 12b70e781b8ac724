"""Counting and listing games."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Iterator
from fractions import Fraction
from numbers import Real
from typing import SupportsIndex, cast

from typing_extensions import Unpack

from . import _native
from ._answers import Estimate, Replay
from ._asking import ask, question
from ._errors import U64, shown, whole, whole_or_none
from ._native import Question
from ._options import Options
from ._positions import Position, subject_of
from ._sequences import Rows, is_sequence, items_of

LARGEST_MODULUS = 2**62

Game = tuple[tuple[int, int], ...]


@question
def count(
    position: Position, *, mod: SupportsIndex | None = None, **options: Unpack[Options]
) -> int:
    """The number of games: the ways to eat all of a position, or that number modulo `mod`.

    >>> count("3x3"), count([3, 2]), count("3x3", mod=1000)
    (1232, 29, 232)
    """
    modulus = whole_or_none("mod", mod, 2, LARGEST_MODULUS)
    return cast(int, ask(Question("count", subject_of(position), modulus), options))


@question
def count_by_bites(position: Position, **options: Unpack[Options]) -> dict[int, int]:
    """The number of games of each length, the bite of the poison included.

    >>> count_by_bites("2x2")
    {1: 1, 2: 3, 3: 4, 4: 2}
    """
    return cast("dict[int, int]", ask(Question("count_by_bites", subject_of(position)), options))


@question
def ways_to_eat(staircase: Position, **options: Unpack[Options]) -> int:
    """The number of ways to eat this staircase from the far corner of a larger bar.

    >>> ways_to_eat([2, 1])
    4
    """
    return cast(int, ask(Question("ways_to_eat", subject_of(staircase)), options))


@question
def estimate(
    position: Position,
    *,
    within: float | None = None,
    samples: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> Estimate:
    """Estimates the number of games, to the relative error `within` or from so many `samples`.

    The dict has `log10_games` and its standard `relative_error`, which are None when there were
    too few `samples` to tell, and the proved bounds `log10_lower` and `log10_upper`.

    >>> round(estimate("7x7", within=0.01)["log10_games"])
    28
    """
    if within is not None and samples is not None:
        raise ValueError("give within or samples, not both")
    if within is not None and not (isinstance(within, Real) and 0 < within < 1):
        raise ValueError(f"within must lie between 0 and 1, as 0.02 does, not {shown(within)}")
    asked = Question(
        "estimate",
        subject_of(position),
        None if within is None else float(within),
        whole_or_none("samples", samples, most=U64),
        whole_or_none("seed", seed, 0, U64),
    )
    return cast(Estimate, ask(asked, options))


@question
def polynomial(bites: SupportsIndex, **options: Unpack[Options]) -> dict[tuple[int, int], Fraction]:
    """The games of so many bites on an m×n bar, as `{(power of m, power of n): coefficient}`.

    >>> polynomial(2) == {(1, 1): 1, (0, 0): -1}
    True
    """
    terms = ask(Question("polynomial", whole("bites", bites)), options)
    return cast("dict[tuple[int, int], Fraction]", terms)


@question
def games(position: Position, **options: Unpack[Options]) -> Iterator[Game]:
    """Every game, lazily and in order, as a tuple of bites.

    >>> list(games([2]))
    [((1, 1),), ((1, 2), (1, 1))]
    """
    return cast("Iterator[Game]", ask(Question("games", subject_of(position)), options))


@question
def random_games(
    position: Position,
    number: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> Iterator[Game]:
    """So many games, each drawn uniformly from all. A `seed` makes them repeatable.

    >>> [game[-1] for game in random_games("4x4", 2, seed=1)]
    [(1, 1), (1, 1)]
    """
    chosen = secrets.randbits(64) if seed is None else whole("seed", seed, 0, U64)
    asked = Question("random_games", subject_of(position), whole("number", number), chosen)
    return cast("Iterator[Game]", ask(asked, options))


def replay(position: Position, game: str | Iterable[Rows]) -> Replay:
    """The position at the start and after each bite. An illegal bite raises ValueError.

    The list draws the game in a notebook.

    >>> replay("2x3", [(2, 3), (1, 2)])
    [(3, 3), (3, 2), (1, 1)]
    """
    if not isinstance(game, str):
        game = " ".join(map(square, items_of("bites", game)))
    return Replay(*_native.Play.replay(subject_of(position), game))


def square(bite: Rows) -> str:
    if not is_sequence(bite) or len(bite) != 2:
        raise ValueError(f"a bite is a pair (row, column), not {shown(bite)}")
    row, column = bite
    return f"({whole('a row', row)},{whole('a column', column)})"
