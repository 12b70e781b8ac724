"""The text by which the library knows each element of a poset."""

from __future__ import annotations

import dataclasses
import unicodedata
from collections.abc import Hashable, Iterable
from typing import Any

from ._errors import shown
from ._sequences import is_a


class Labels:
    """The user's labels and their names, in both directions."""

    def __init__(self, by_name: dict[str, Hashable]) -> None:
        self.by_name = by_name
        self._names = {label: name for name, label in by_name.items()}

    def add(self, label: Any) -> str:
        """Returns its name. Labels that are equal, or differ only in how an accent is encoded,
        are one element."""
        check_label(label)
        if (name := self._names.get(label)) is None:
            name = self._names[label] = name_of(label)
            known = self.by_name.setdefault(name, label)
            if known is not label and not (isinstance(known, str) and isinstance(label, str)):
                raise ValueError(f"the labels {shown(known)} and {shown(label)} print alike")
        return name

    def name(self, label: Any) -> str:
        check_label(label)
        if isinstance(label, str) and isinstance(self.by_name.get(name_of(label)), str):
            return name_of(label)
        if label not in self._names:
            raise ValueError(f"the poset has no element {shown(label)}")
        return self._names[label]


def check_label(label: Any) -> None:
    try:
        hash(label)
    except TypeError:
        raise ValueError(
            f"the label {shown(label)} is not hashable; for lists of the elements above each, "
            "give a dict"
        ) from None
    # Only NaN and its like differ from themselves.
    if label is None or type(label).__name__ == "NAType" or label != label:  # noqa: PLR0124
        raise ValueError(
            f"{shown(label)} is a missing value, and no element; give an element that is in no "
            "relation in `elements`"
        )


def name_of(label: object) -> str:
    """A set prints in an order that changes from process to process. Its name is sorted, so that a
    poset of sets is the same job in each."""
    if (members := members_of(label)) is not None:
        return "{" + ", ".join(sorted(map(name_of, members))) + "}"
    return unicodedata.normalize("NFC", with_sorted_sets(label, str(label)))


def members_of(value: Any) -> Iterable[Any] | None:
    """Those of a set of Python's or Sage's."""
    is_set = isinstance(value, frozenset) or is_a(value, "Set_object_enumerated")
    return value if is_set else None


def with_sorted_sets(value: Any, printed: str) -> str:
    if "{" not in printed:
        return printed
    if (members := members_of(value)) is not None:
        inside = ", ".join(sorted(with_sorted_sets(it, repr(it)) for it in members))
        return printed[: printed.index("{") + 1] + inside + printed[printed.rindex("}") :]
    parts = value if isinstance(value, tuple) else ()
    if dataclasses.is_dataclass(value):
        parts = tuple(getattr(value, field.name) for field in dataclasses.fields(value))
    for part in parts:
        printed = printed.replace(repr(part), with_sorted_sets(part, repr(part)))
    return printed
