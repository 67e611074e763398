"""A layout with its start cell."""

from collections.abc import Iterable
from dataclasses import dataclass

from cspmine.base.errors import InputError
from cspmine.board.grid import Cell, Grid, cell_name
from cspmine.board.position import COVERED, Position

MINE = 255
"""Stands for a mine in `Board.numbers`."""


@dataclass(frozen=True)
class Board:
    """Where the mines are, and where play starts. Some formats store no start cell."""

    grid: Grid
    layout: frozenset[Cell]
    start: Cell | None = None

    def __post_init__(self) -> None:
        grid = self.grid
        object.__setattr__(self, "layout", frozenset(grid.cell(grid.index(cell)) for cell in self.layout))
        if self.start is not None:
            start = grid.cell(grid.index(self.start))
            object.__setattr__(self, "start", start)
            if start in self.layout:
                raise InputError(f"the start cell {cell_name(start)} holds a mine")

    @property
    def mines(self) -> int:
        return len(self.layout)

    def numbers(self) -> bytes:
        """The clue under each cell in reading order, with `MINE` on the mines."""
        adjacency = self.grid.adjacency
        mines = [self.grid.index(cell) for cell in self.layout]
        numbers = bytearray(self.grid.size)
        for mine in mines:
            for neighbour in adjacency[mine]:
                numbers[neighbour] += 1
        for mine in mines:
            numbers[mine] = MINE
        return bytes(numbers)

    def opening(self) -> Position:
        """The position after the click on the start cell."""
        if self.start is None:
            raise InputError("this layout has no start cell: give one, as in --start r4c4")
        codes = bytearray([COVERED]) * self.grid.size
        open_cells(self.grid, self.numbers(), codes, [self.grid.index(self.start)])
        return Position(self.grid, bytes(codes), self.mines)


def open_cells(grid: Grid, numbers: bytes, codes: bytearray, safe: Iterable[int], spared: int = -1) -> list[int]:
    """Open the `safe` indices in `codes`, flooding outward from zeros, and return every index opened.

    A cell whose code is `spared` stays as it is.
    """
    adjacency = grid.adjacency
    opened = []
    pending = list(safe)
    while pending:
        index = pending.pop()
        if COVERED <= codes[index] != spared:
            codes[index] = numbers[index]
            opened.append(index)
            if numbers[index] == 0:
                pending.extend(adjacency[index])
    return opened
