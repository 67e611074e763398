"""The shapes that a grid's cells can have. Which cells touch follows from their corners."""

import math
from collections.abc import Callable
from functools import cache
from itertools import product
from typing import NamedTuple

Offset = tuple[int, int]
"""Rows down, and columns to the right."""

Point = tuple[float, float]
"""Across and down. A cell has room for a circle about 1 wide."""

_REACH = 2  # rows or columns, to the furthest cell that touches
_ROOT_3 = math.sqrt(3)


class Tiling(NamedTuple):
    """`corners` are whole numbers, so that they compare exactly, and `scale` stretches them into shape.

    The cells repeat after `period` rows and columns.
    """

    corners: Callable[[int, int], list[tuple[int, int]]]
    scale: Point
    period: Offset
    cells: str

    def outline(self, row: int, column: int) -> tuple[Point, ...]:
        return tuple([(x * self.scale[0], y * self.scale[1]) for x, y in self.corners(row, column)])

    def touching(self, row: int, column: int, corners: int = 1) -> tuple[Offset, ...]:
        """The way to each cell that shares so many corners with this one, in reading order."""
        return _touching(self, row % self.period[0], column % self.period[1], corners)

    def ring(self, row: int, column: int) -> tuple[Offset, ...]:
        """The way to each cell that touches, clockwise."""
        return _ring(self, row % self.period[0], column % self.period[1])


def centre_of(outline: tuple[Point, ...]) -> Point:
    across, down = zip(*outline, strict=True)
    return sum(across) / len(across), sum(down) / len(down)


@cache
def _touching(tiling: Tiling, row: int, column: int, corners: int) -> tuple[Offset, ...]:
    own = set(tiling.corners(row, column))
    near = (step for step in product(range(-_REACH, _REACH + 1), range(-_REACH, _REACH + 1)) if any(step))
    return tuple((r, c) for r, c in near if len(own.intersection(tiling.corners(row + r, column + c))) >= corners)


@cache
def _ring(tiling: Tiling, row: int, column: int) -> tuple[Offset, ...]:
    x, y = centre_of(tiling.outline(row, column))

    def bearing(step: Offset) -> float:
        across, down = centre_of(tiling.outline(row + step[0], column + step[1]))
        return round(math.atan2(across - x, y - down), 6) % math.tau

    return tuple(sorted(tiling.touching(row, column), key=bearing))


def _square(row: int, column: int) -> list[tuple[int, int]]:
    return [(column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)]


def _hexagon(row: int, column: int) -> list[tuple[int, int]]:
    x, y = 2 * column + row % 2, 3 * row
    return [(x + 1, y), (x + 2, y + 1), (x + 2, y + 3), (x + 1, y + 4), (x, y + 3), (x, y + 1)]


def _triangle(row: int, column: int) -> list[tuple[int, int]]:
    tip, base = (row + 1, row) if (row + column) % 2 else (row, row + 1)
    return [(column + 1, tip), (column + 2, base), (column, base)]


def _flat_hexagon(row: int, column: int) -> list[tuple[int, int]]:
    x, y = 3 * column, row
    return [(x + 1, y), (x + 3, y), (x + 4, y + 1), (x + 3, y + 2), (x + 1, y + 2), (x, y + 1)]


TILINGS = {
    "square": Tiling(_square, (1, 1), (1, 1), "squares"),
    "hex": Tiling(_hexagon, (0.55, 0.55 / _ROOT_3), (2, 1), "hexagons"),
    "triangle": Tiling(_triangle, (0.9, 0.9 * _ROOT_3), (2, 2), "triangles"),
    # As in Hexcells' files, rows are half a cell apart. So a level has a hole at every other place.
    "hexcells": Tiling(_flat_hexagon, (0.55 / _ROOT_3, 0.55), (1, 1), "hexagons"),
}
_OTHER_NAMES = {"square": "square", "hex": "hexagon", "triangle": "triang"}
WHOLE_TILINGS = ("square", "hex", "triangle")
"""Those whose cells fill a rectangle of rows and columns."""


def named_tiling(name: object) -> str:
    """
    >>> named_tiling("Hexagons")
    'hex'
    """
    word = str(name).strip().lower()
    return next((tiling for tiling, start in _OTHER_NAMES.items() if word.startswith(start)), word)
