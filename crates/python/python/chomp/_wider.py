"""Functions that take a question, and put it more widely or in another way."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, SupportsIndex, TypeVar, cast

from ._answers import ByBite, Plan
from ._asking import ask, ask_lazily, question, question_of, request_of
from ._errors import size, text, whole_or_none
from ._jobs import wait
from ._positions import Bite, Position, board_of

T = TypeVar("T")

MOST_WORKERS = 2**20


@question
def every_bar(
    function: Callable[..., T], bar: Position, /, **keywords: Any
) -> dict[tuple[int, int], T]:
    """`count`, `solve`, `grundy` or `count_positions` of every bar inside one, from one sweep.

    >>> every_bar(chomp.count, "2x2")
    {(1, 1): 1, (1, 2): 2, (2, 1): 2, (2, 2): 10}
    """
    asked, options = question_of(function, bar, **keywords)
    return cast("dict[tuple[int, int], T]", ask(asked.every_bar(), options))


@question
def every_bite(function: Callable[..., T], position: Position, /, **keywords: Any) -> dict[Bite, T]:
    """`count` or `grundy` of what each bite leaves. Biting the poison leaves no Grundy value.

    In a notebook the dict draws its numbers on the board.

    >>> every_bite(chomp.grundy, "2x2")
    {(1, 2): 1, (2, 1): 1, (2, 2): 0}
    """
    board = board_of(position)
    asked, options = question_of(function, board, **keywords)
    found = ask(asked.every_bite(), options)
    return ByBite(((board._bite_from_library(it), found[it]) for it in found), found._drawing)


@question
def every_position(
    function: Callable[..., T], board: Position, /, **keywords: Any
) -> Iterator[tuple[Any, T]]:
    """Pairs of a position inside a board and its `count`, `solve`, `grundy` or `ways_to_eat`.

    They come lazily, from one sweep. Only `grundy` takes boards other than row lengths.

    >>> dict(every_position(chomp.grundy, [2, 1]))
    {(1,): 0, (1, 1): 1, (2,): 1, (2, 1): 0}
    """
    bound = board_of(board)
    asked, options = question_of(function, bound, **keywords)
    convert = bound._position_from_library
    return ask_lazily(asked.every_position(), options, lambda pair: (convert(pair[0]), pair[1]))


def plan(
    function: Callable[..., object],
    /,
    *arguments: Any,
    nodes: SupportsIndex | None = None,
    workers: SupportsIndex | None = None,
    workers_per_node: SupportsIndex | None = None,
    network: int | str | None = None,
    **keywords: Any,
) -> Plan:
    """What a call would need, without making it. That call may be `resume` or `verify` too.

    The plan is for this machine, or for so many MPI `workers`, each with the `threads` and `memory`.
    Given `nodes`, those options describe a whole node, and the plan chooses the workers. `network`
    is the bytes a second that a node can send.

    The dict has `memory` and `disk` in bytes, `seconds`, whether it `fits`, and the other keys of
    `chomp plan --format json`.

    >>> plan(chomp.count, "24x24", memory="8G")["fits"]
    False
    """
    request = request_of(function, *arguments, **keywords)
    if nodes is not None and not (workers is None and workers_per_node is None):
        raise ValueError("nodes chooses the workers: give neither workers nor workers_per_node")
    numbers = {"nodes": nodes, "workers": workers, "workers_per_node": workers_per_node}
    checked = {name: whole_or_none(name, it, 1, MOST_WORKERS) for name, it in numbers.items()}
    cluster = {**checked, "network": size("network", network)}
    return cast(Plan, wait(lambda it: request.question.plan(it, cluster), request.options))


def render(
    function: Callable[..., object],
    /,
    *arguments: Any,
    format: str = "text",
    style: str = "screen",
    sequence: str | None = None,
    column: str | None = None,
    offset: SupportsIndex | None = None,
    **keywords: Any,
) -> str:
    """The answer to a call as the command line prints it, with the flags of the same names.

    >>> print(render(every_bar, chomp.count, "3x3", format="bfile", sequence="diagonal"), end="")
    # chomp count 3x3 --table --sequence diagonal --offset 1
    1 1
    2 10
    3 1232
    """
    asked, options = question_of(function, *arguments, **keywords)
    choices = (
        (text("format", format), text("style", style)),
        None if sequence is None else text("sequence", sequence),
        None if column is None else text("column", column),
        whole_or_none("offset", offset),
    )
    return cast(str, wait(lambda it: asked.render(it, *choices), options))
