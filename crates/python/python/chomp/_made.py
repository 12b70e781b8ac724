"""What the native half calls, by name, to make the objects in an answer."""

from fractions import Fraction
from functools import partial

from ._answers import ByBite, Omega, Solution, Unsettled
from ._positions import Diagram, from_subject

board = from_subject
by_bite = ByBite
diagram = partial(tuple.__new__, Diagram)
fraction = Fraction
omega = Omega
solution = Solution
unsettled = Unsettled
