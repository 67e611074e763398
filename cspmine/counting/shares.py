"""A chance of a mine, as counting gives it."""

from collections.abc import Sequence
from typing import NamedTuple

from cspmine.model.components import Split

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


def shares_by_cell(parts: Split, boxes: Sequence[Sequence[Share]]) -> dict[int, Share]:
    shares: dict[int, Share] = {cell: MINED if mined else SAFE for cell, mined in parts.settled.items()}
    for component, box_shares in zip(parts.components, boxes, strict=True):
        for box, share in zip(component.boxes, box_shares, strict=True):
            for cell in box.variables:
                shares[cell] = share
    return shares
