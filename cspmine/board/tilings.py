"""The shapes that a grid's cells can have. A tiling says which cells touch."""

from typing import NamedTuple

Offset = tuple[int, int]
"""Rows down, and columns to the right."""


class Tiling(NamedTuple):
    """`pattern[row][column]` leads to the cells that touch that one, in reading order. It repeats down and across."""

    pattern: tuple[tuple[tuple[Offset, ...], ...], ...]

    def touching(self, row: int, column: int) -> tuple[Offset, ...]:
        line = self.pattern[row % len(self.pattern)]
        return line[column % len(line)]


_AROUND_A_SQUARE = (-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)

TILINGS = {"square": Tiling(((_AROUND_A_SQUARE,),))}
