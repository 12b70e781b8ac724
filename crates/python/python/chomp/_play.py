"""A game in progress."""

from __future__ import annotations

from typing_extensions import Unpack

from . import _native
from ._jobs import wait
from ._options import Options
from ._positions import Bite, Poset, Position, board_of


class Play:
    """A game on any finite board, with a perfect player to consult. It draws itself.

    >>> game = Play("3x3")
    >>> game.bite((3, 3))
    >>> game.best_bite()
    (2, 2)
    """

    __module__ = "chomp"

    def __init__(self, board: Position, **options: Unpack[Options]) -> None:
        if options.get("checkpoint") is not None or options.get("record") is not None:
            raise ValueError("a game is held in memory: it has no checkpoint and no record")
        self._board = board_of(board)
        self._options = options
        subject = self._board._subject
        self._game: _native.Play = wait(lambda it: _native.Play.start(subject, it), options)

    def bite(self, bite: Bite) -> None:
        """Takes a bite. An illegal one raises ValueError, and changes nothing."""
        if isinstance(self._board, Poset):
            self._game.bite_element(self._board._bite_for_library(bite))
        elif isinstance(bite, str):
            self._game.bite(bite)
        else:
            self._game.bite(str(self._board._bite_for_library(bite)).strip("[]"))

    def undo(self) -> Bite | None:
        """Takes back the last bite, and returns it."""
        bite = self._game.undo()
        return None if bite is None else self._board._bite_from_library(bite)

    @property
    def bites(self) -> list[Bite]:
        """The bites so far."""
        return [self._board._bite_from_library(bite) for bite in self._game.bites()]

    @property
    def is_over(self) -> bool:
        """Whether no bite is left."""
        return self._game.is_over()

    def winning_bites(self) -> list[Bite]:
        """Every bite that wins from here."""
        found = wait(self._game.winning_bites, self._options)
        return [self._board._bite_from_library(bite) for bite in found]

    def best_bite(self) -> Bite:
        """A winning bite, or failing that a least one. It is not taken."""
        return self._board._bite_from_library(wait(self._game.best_bite, self._options))

    def __repr__(self) -> str:
        return self._game.text().rstrip("\n")

    def _repr_svg_(self) -> str | None:
        return self._game.svg()
