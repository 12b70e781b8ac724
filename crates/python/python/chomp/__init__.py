"""Count, solve and draw the game of Chomp.

A position is a string as on the command line ("4x7", "5,3,1", "2x3x4"), a list of row lengths, or
what `bar`, `box`, `divisors`, `poset` or `faces` makes. A bite is (row, column), from 1.

>>> count("4x4")
4418360
>>> solve(bar(8, 10))
[(4, 9), (5, 6)]

Long calls take the keywords of `Options`, release the GIL and stop on Ctrl-C. Bad input raises
ValueError, and a job that cannot fit raises MemoryError before any work.
"""

from . import _made as _made  # Now, so that no answer waits on an import that a fork has cut off.
from . import chocolate
from ._answers import Omega, Solution, Unsettled
from ._counting import (
    count,
    count_by_bites,
    estimate,
    games,
    polynomial,
    random_games,
    replay,
    ways_to_eat,
)
from ._errors import TooLargeError
from ._families import (
    census,
    census_by_bites,
    census_by_grundy,
    census_p_positions,
    grundy_periods,
    periods,
)
from ._files import merge, resume, show, status, verify
from ._native import VERSION as _VERSION
from ._options import Options
from ._play import Play
from ._positions import Board, Diagram, Part, bar, box, divisors, faces, poset
from ._solving import count_positions, grundy, positions, solve, theorem
from ._table import Table
from ._wider import every_bar, every_bite, every_position, plan, render

__version__ = _VERSION

__all__ = [
    "Board",
    "Diagram",
    "Omega",
    "Options",
    "Part",
    "Play",
    "Solution",
    "Table",
    "TooLargeError",
    "Unsettled",
    "bar",
    "box",
    "census",
    "census_by_bites",
    "census_by_grundy",
    "census_p_positions",
    "chocolate",
    "count",
    "count_by_bites",
    "count_positions",
    "divisors",
    "estimate",
    "every_bar",
    "every_bite",
    "every_position",
    "faces",
    "games",
    "grundy",
    "grundy_periods",
    "merge",
    "periods",
    "plan",
    "polynomial",
    "poset",
    "positions",
    "random_games",
    "render",
    "replay",
    "resume",
    "show",
    "solve",
    "status",
    "theorem",
    "verify",
    "ways_to_eat",
]
