"""Which objects are sequences, and which of those are row lengths.

NumPy, pandas, SymPy and Sage are recognised by their attributes and class names, and never imported.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence, Sized
from contextlib import suppress
from itertools import islice
from typing import Any, Protocol, TypeGuard

from ._errors import TooLargeError, shown, whole

#: How infinity prints. A large finite number of Sage's or SymPy's becomes an infinite float too.
INFINITIES = ("inf", "infinity", "oo")
#: More than any limit of the library, but little enough to read at once.
MOST_ITEMS = 2_000_000


class Rows(Protocol):
    """A list, tuple, range or array of row lengths, or a partition."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Any: ...


def is_a(value: object, *class_names: str) -> bool:
    return any(base.__name__ in class_names for base in type(value).__mro__)


def is_sequence(value: object) -> TypeGuard[Any]:
    """Having a length and items is not enough: graphs, posets and permutations have them too."""
    if isinstance(value, Sequence):
        return not isinstance(value, str | bytes | bytearray)
    if isinstance(shape := getattr(value, "shape", None), tuple):
        return len(shape) == 1
    has_places = isinstance(value, Sized) and hasattr(value, "__getitem__")
    return has_places and (not isinstance(value, Iterable) or is_a(value, "Partition"))


def column_names(row: Any) -> list[Any]:
    """Those of a named tuple, or of a row of a pandas table."""
    if hasattr(row, "iloc"):
        return [] if row.index.dtype.kind in "iu" else list(row.index)
    return list(getattr(row, "_fields", ()))


def items_of(name: str, items: Any) -> list[Any]:
    """Reads a collection, and refuses one that does not end."""
    if isinstance(items, str | bytes) or not (isinstance(items, Iterable) or is_sequence(items)):
        raise ValueError(f"{name} must be a collection, not {shown(items)}")
    read = list(islice(items, MOST_ITEMS + 1))
    if len(read) > MOST_ITEMS:
        raise TooLargeError(f"there are more than {MOST_ITEMS:,} {name}")
    return read


def rows_of(position: Any) -> list[Any]:
    """The items of what is clearly a list of row lengths."""
    if is_a(position, "IntegerPartition"):
        return list(position.partition)
    if not is_sequence(position):
        raise ValueError(
            f'a position is a string such as "4x7", a list of row lengths or a board, not '
            f"{shown(position)}; if it holds row lengths give list(it), and if it is an order "
            "give poset(it)"
        )
    if names := column_names(position):
        raise ValueError(
            f"the numbers named {shown(names)} may not be row lengths; if they are give list(it), "
            "and if they are the sides of a bar give bar(rows, columns)"
        )
    return items_of("rows", position)


def spelling(position: Any) -> str:
    """A position as the command line spells it, so that one parser has all the rules."""
    if isinstance(position, str):
        return position
    if is_a(position, "SkewPartition"):
        return f"{spelling(position.outer())}/{spelling(position.inner())}"
    rows = [length_of("a row length", row) for row in rows_of(position)]
    # The command line sorts them, but here (8, 10) is too easily meant for a bar.
    if rows != sorted(rows, reverse=True):
        raise ValueError(
            f"no row may be longer than the one above it, as in {shown(position)}; "
            "a whole bar is bar(rows, columns)"
        )
    return f"({','.join(map(str, rows))})"


def length_of(name: str, length: Any) -> float:
    """A whole number, or `math.inf` for the infinity of any library."""
    if not isinstance(length, int | str | bytes):
        with suppress(TypeError, ValueError, OverflowError):
            if float(length) == math.inf and str(length).lower().lstrip("+") in INFINITIES:
                return math.inf
    return whole(name, length)
