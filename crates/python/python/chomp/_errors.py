"""The one exception of our own, and the checks of plain arguments."""

import operator
import os
import reprlib
from pathlib import Path
from typing import Any

U32 = 2**32 - 1
U64 = 2**64 - 1


class TooLargeError(MemoryError, ValueError):
    """The job is past a stated limit, or too large for the memory of any machine."""

    __module__ = "chomp"


def shown(value: object) -> str:
    """A value for a message, cut short."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    return reprlib.repr(value)


def whole(name: str, value: Any, least: int | None = None, most: int = U32) -> int:
    """An integer of Python, NumPy or Sage that is not negative.

    Give `least` only with the true range, which the message then names. Without it the library
    checks the range, and `most` is only what its type can hold.
    """
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is not None and (least or 0) <= number <= most:
        return number
    if least is not None:
        raise ValueError(
            f"{name} must be a whole number from {least} to {most}, not {shown(value)}"
        )
    if number is None:
        raise ValueError(f"{name} must be a whole number, not {shown(value)}")
    raise ValueError(f"{name} cannot be {'negative' if number < 0 else 'so large'}: {shown(value)}")


def whole_or_none(
    name: str, value: object, least: int | None = None, most: int = U32
) -> int | None:
    return None if value is None else whole(name, value, least, most)


def size(name: str, value: object) -> int | str | None:
    """Bytes, or text such as "4G", which the native half reads."""
    return value if isinstance(value, str) else whole_or_none(name, value, 1, U64)


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{name} must be a string, not {shown(value)}")
    return value


def path(name: str, value: object) -> Path:
    """Absolute, so that a long call is not misled by a change of directory."""
    if not isinstance(value, str | os.PathLike) or not os.fspath(value):
        raise ValueError(f"{name} must be a path, not {shown(value)}")
    return Path(value).expanduser().absolute()
