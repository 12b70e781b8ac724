"""Positions, and the functions that make them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any, SupportsIndex, TypeAlias, overload

from typing_extensions import Self

from ._errors import U64, shown, whole
from ._labels import Labels
from ._native import Subject
from ._orders import Order, faces_of, is_graph, is_sage_poset, order_of
from ._sequences import Rows, is_a, is_sequence, items_of, length_of, spelling

#: `(row, column)` from 1, a cell of a box, a divisor, a poset's label, or what a cut leaves.
Bite: TypeAlias = Any


class Playable:
    """What every kind of position can do."""

    __slots__ = ()

    def bites(self) -> list[Bite]:
        """Every legal bite, in order. That of the poison is one, unless the poison was added.

        >>> divisors(12).bites()
        [1, 2, 3, 4, 6, 12]
        """
        board = board_of(self)
        return list(map(board._bite_from_library, board._subject.bites()))

    def bite(self, bite: Bite) -> Diagram | Board | Part:
        """The position that a bite leaves. An illegal one raises ValueError.

        >>> bar(2, 3).bite((2, 2))
        (3, 1)
        """
        board = board_of(self)
        return board._left_by(board._bite_for_library(bite))

    def _repr_svg_(self) -> str | None:
        return subject_of(self).svg(None)


class PositionTuple(Playable, tuple[Any, ...]):
    """It equals the plain tuple, but no position that the same tuple names in another game."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        is_same = tuple.__eq__(self, other)
        if is_same is True and isinstance(other, PositionTuple):
            return getattr(self, "board", None) == getattr(other, "board", None)
        return is_same

    def __ne__(self, other: object) -> bool:
        is_same = self.__eq__(other)
        return is_same if is_same is NotImplemented else not is_same

    __hash__ = tuple.__hash__


class Diagram(PositionTuple, tuple[int, ...]):
    """A position of plain Chomp. It is the tuple of its row lengths, and draws itself.

    >>> Diagram("2x3") == (3, 3)
    True
    """

    __slots__ = ()
    __module__ = "chomp"

    def __new__(cls, position: str | Rows) -> Self:
        rows = subject_of(position).rows()
        if rows is None:
            raise ValueError(f"{shown(position)} is not a finite bar or row lengths")
        return super().__new__(cls, rows)


class Part(PositionTuple):
    """A position inside `board`: the tuple of its maximal elements, or a chocolate bar's x, y, z.

    >>> left = divisors(12).bite(6)
    >>> left, left.board, left.bites()
    ((3, 4), Board('divisors 12'), [1, 2, 3, 4])
    """

    __module__ = "chomp"

    board: Board
    _alone: Board | None = None

    def __new__(cls, items: Iterable[Bite], board: Board) -> Self:
        part = super().__new__(cls, items)
        part.board = board
        return part

    def __reduce__(self) -> tuple[Any, ...]:
        return Part, (tuple(self), self.board)


class Board(Playable):
    """Any position that the command line can name, such as a box or a skew shape.

    >>> Board("3x3x2") == box(3, 3, 2)
    True
    """

    __slots__ = ("_subject",)
    __module__ = "chomp"

    def __init__(self, position: str | Rows) -> None:
        if isinstance(position, Part):
            raise ValueError(
                f"{position} is a part of {position.board}, and is a position as it is"
            )
        self._subject: Subject = few_rows(position) or Subject.parse(spelling(position))

    def _bite_from_library(self, bite: Bite) -> Bite:
        return bite

    def _bite_for_library(self, bite: Bite) -> Bite:
        if is_sequence(bite):
            return [whole("each part of a bite", it) for it in items_of("parts of a bite", bite)]
        return whole("a bite that is no tuple", bite, most=U64)

    def _position_from_library(self, found: Any) -> Any:
        return Part(found, self) if type(found) is tuple else found

    def _left_by(self, bite: Bite) -> Diagram | Board | Part:
        return self._position_from_library(self._subject.bite(bite))  # type: ignore[no-any-return]

    def _part(self, items: Iterable[Bite]) -> Board:
        """A `Part` as a board of its own."""
        subject, bites = self._subject.below(list(map(self._bite_for_library, items)))
        labels = {name: self._bite_from_library(bites[name]) for name in subject.bites()}
        return Poset(subject, Labels(labels), whole=self)

    def __str__(self) -> str:
        return self._subject.text()

    def __repr__(self) -> str:
        return f"Board({str(self)!r})"

    def __reduce__(self) -> tuple[Any, tuple[Any, ...]]:
        return Board, (str(self),)

    def _key(self) -> Hashable:
        return self.__reduce__()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self is other or self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())


class Poset(Board):
    """A board whose elements the library knows by the names of their labels."""

    __slots__ = ("_contents", "_labels", "_whole")

    def __init__(self, subject: Subject, labels: Labels, whole: Board | None = None) -> None:
        """`whole` is the board that it is a part of."""
        self._subject, self._labels, self._whole = subject, labels, whole
        self._contents: Hashable = None

    def _bite_from_library(self, bite: Bite) -> Bite:
        return self._labels.by_name[bite]

    def _bite_for_library(self, bite: Bite) -> Bite:
        is_cell = isinstance(bite, list) and not isinstance(self._whole or self, Poset)
        return self._labels.name(tuple(bite) if is_cell else bite)

    def _position_from_library(self, found: Any) -> Any:
        if type(found) is not tuple:
            return found
        return Part(map(self._bite_from_library, found), self._whole or self)

    def __repr__(self) -> str:
        return f"<{self}>"

    def __reduce__(self) -> tuple[Any, tuple[Any, ...]]:
        subject = self._subject
        return named_poset, (self._labels.by_name, subject.relations(), subject.adds_poison())

    def _key(self) -> Hashable:
        if self._contents is None:
            labels, relations, adds_poison = self.__reduce__()[1]
            pairs = frozenset((labels[lower], labels[upper]) for lower, upper in relations)
            self._contents = frozenset(labels.values()), pairs, adds_poison
        return self._contents


def named_poset(
    labels: dict[str, Hashable], relations: list[tuple[str, str]], adds_poison: bool = False
) -> Poset:
    return Poset(Subject.poset(list(labels), relations, adds_poison), Labels(labels))


def poset_of(order: Order) -> Poset:
    labels, (elements, pairs) = Labels({}), order
    for element in elements:
        labels.add(element)
    named = [(labels.add(lower), labels.add(upper)) for lower, upper in pairs]
    return named_poset(labels.by_name, [pair for pair in named if pair[0] != pair[1]])


#: Sage's posets and partitions are `Rows` to a type checker, and so are graphs.
Position: TypeAlias = str | Rows | Board


def few_rows(position: object) -> Subject | None:
    """The quick way to read the usual list of a few short rows."""
    is_plain = type(position) in (list, tuple, Diagram) or is_a(position, "ndarray")
    return Subject.small(position) if is_plain else None


def subject_of(position: object) -> Subject:
    """What the library is asked about."""
    return few_rows(position) or board_of(position)._subject


def board_of(position: Any) -> Board:
    if isinstance(position, Board):
        return position
    if isinstance(position, Part):
        position._alone = position._alone or board_of(position.board)._part(position)
        return position._alone
    if is_graph(position) or is_sage_poset(position):
        return poset(position)
    return Board(position)


def position_of(position: object) -> Diagram | Board | Part:
    """The object that stands for what a user gave."""
    if isinstance(position, Diagram | Board | Part):
        return position
    if is_graph(position) or is_sage_poset(position):
        return board_of(position)
    return from_subject(subject_of(position))


def from_subject(subject: Subject) -> Diagram | Board:
    if (rows := subject.rows()) is not None:
        return tuple.__new__(Diagram, rows)
    if subject.is_poset():
        return Poset(subject, Labels({name: name for name in subject.bites()}))
    board = Board.__new__(Board)
    board._subject = subject
    return board


@overload
def bar(rows: SupportsIndex, columns: SupportsIndex) -> Diagram: ...
@overload
def bar(rows: float, columns: float) -> Diagram | Board: ...
def bar(rows: SupportsIndex | float, columns: SupportsIndex | float) -> Diagram | Board:
    """The whole bar. Either side may be `math.inf`.

    >>> bar(2, 3)
    (3, 3)
    """
    return from_subject(Subject.parse(f"{length_of('rows', rows)}x{length_of('columns', columns)}"))


def box(*sides: SupportsIndex) -> Board:
    """The box with these sides. A bite takes a cell, and all that are as far out on every axis.

    >>> box(2, 2, 3)
    Board('2x2x3')
    """
    if len(sides) < 2:
        raise ValueError("a box needs at least two sides, as in box(2, 3, 4)")
    return Board("x".join(str(whole("a side", side)) for side in sides))


def divisors(number: SupportsIndex) -> Board:
    """The divisor game: a bite takes a divisor and its multiples, and 1 is the poison.

    >>> divisors(12)
    Board('divisors 12')
    """
    return Board(f"divisors {whole('the number', number, 1, U64)}")


def poset(relations: Iterable[Any], elements: Iterable[Hashable] = ()) -> Board:
    """The poset with these `relations`, and any further `elements`.

    Give pairs `(lower, upper)`, a dict from each element to those above it, a directed graph whose
    edges point upwards, a Sage poset, or a pandas table with the columns `lower` and `upper`.

    A bite takes an element and all above it. The least element is the poison, and one is added if
    there is none. Labels are any hashable values that print differently, except None and NaN.

    >>> poset([("a", "b"), ("a", "c")]) == poset({"a": ["b", "c"]})
    True
    """
    given, pairs = order_of(relations)
    return poset_of((given + items_of("elements", elements), pairs))


def faces(facets: Iterable[Any]) -> Board:
    """The faces of a simplicial complex under inclusion. The empty face is the poison.

    Give its facets, each a collection of vertices, or a graph. A bite is a frozenset of vertices.

    >>> chomp.solve(faces([[1, 2]]))
    [frozenset({1, 2})]
    """
    return poset_of(faces_of(facets))
