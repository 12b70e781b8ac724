"""Chocolate-bar games: a move cuts along a groove, and eats the part without the bitter cube.

`chomp.solve`, `chomp.grundy` and `chomp.Play` take a `Bar` as their position.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, SupportsIndex, cast

from typing_extensions import Unpack

from ._answers import AllHeights
from ._asking import ask, question
from ._errors import shown, whole, whole_or_none
from ._native import Question, Subject
from ._options import Options
from ._positions import Bite, Board
from ._sequences import Rows, is_sequence, items_of

__all__ = ["Bar", "check", "check_all_heights"]


def _read(height: Any) -> str | tuple[int, ...]:
    if isinstance(height, str):
        return height
    if not is_sequence(height):
        raise ValueError(f'a height is a formula such as "z/2" or a list, not {shown(height)}')
    return tuple(whole("a height", item) for item in items_of("heights", height))


def _spelt(height: str | tuple[int, ...]) -> tuple[str, bool]:
    return (height, False) if isinstance(height, str) else (",".join(map(str, height)), True)


class Bar(Board):
    """The bar with `coordinates` y, z or x, y, z under a height: a formula, or f(0), f(1), ….

    >>> chomp.grundy(Bar("z/2", 2, 5))
    7
    """

    __slots__ = ("_coordinates", "_height")

    def __init__(self, height: str | Rows, *coordinates: SupportsIndex) -> None:
        self._height = _read(height)
        self._coordinates = tuple(whole("a coordinate", number) for number in coordinates)
        self._subject = Subject.chocolate(*_spelt(self._height), self._coordinates)

    def _left_by(self, bite: Bite) -> Bar:
        return Bar(self._height, *self._subject.bite(bite))

    def _part(self, items: Iterable[Bite]) -> Bar:
        return Bar(self._height, *list(items)[-len(self._coordinates) :])

    def __repr__(self) -> str:
        return f"Bar{(self._height, *self._coordinates)!r}"

    __str__ = __repr__

    def __reduce__(self) -> tuple[Any, tuple[Any, ...]]:
        return Bar, (self._height, *self._coordinates)


@question
def check(
    height: str | Rows,
    *,
    up_to: SupportsIndex,
    y_up_to: SupportsIndex | None = None,
    dimensions: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> dict[str, Any]:
    """Checks, on every bar as far as `up_to`, whether the Grundy value is the coordinates' XOR.

    The dict has `xor_law`, `ns_property` and `p_positions_are_xor_zero`, with the counterexamples.

    >>> check("z/2", up_to=32)["xor_law"]
    True
    """
    asked = Question(
        "check_height",
        _spelt(_read(height)),
        whole("up_to", up_to),
        whole_or_none("y_up_to", y_up_to),
        whole_or_none("dimensions", dimensions, 2, 3),
    )
    return cast("dict[str, Any]", ask(asked, options))


@question
def check_all_heights(up_to: SupportsIndex, **options: Unpack[Options]) -> AllHeights:
    """Checks that the XOR law holds just under the heights that have the NS property.

    The dict has the number of `heights`, how many are `ns`, and a `counterexample` or None.

    >>> check_all_heights(6)["counterexample"] is None
    True
    """
    return cast(AllHeights, ask(Question("check_all_heights", whole("up_to", up_to)), options))
