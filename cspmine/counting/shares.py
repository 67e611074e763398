"""A chance of a mine, as counting gives it."""

from collections.abc import Sequence
from itertools import chain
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
    all_boxes = chain.from_iterable([component.boxes for component in parts.components])
    shares = {cell: share for box, share in zip(all_boxes, chain(*boxes), strict=True) for cell in box[0]}
    for cell, mined in parts.settled.items():
        shares[cell] = MINED if mined else SAFE
    return shares


def certainty(share: Share) -> bool | None:
    """Whether a cell is proved mined or proved safe; None if neither."""
    return None if isinstance(share, Interval) or 0 < share[0] < share[1] else share[0] > 0
