"""A chance of a mine, as counting gives it."""

from typing import NamedTuple

Ratio = tuple[int, int]
"""A numerator and a denominator. Reducing them costs more than finding them, so that waits until one is asked for."""


class Interval(NamedTuple):
    """An estimated chance, with the range that holds the true one 95 times in 100."""

    chance: float
    low: float
    high: float


Share = Ratio | Interval

SAFE: Ratio = (0, 1)
MINED: Ratio = (1, 1)
