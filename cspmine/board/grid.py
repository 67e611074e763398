"""The cells of a board and who neighbours whom."""

import operator
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from cspmine.base.arguments import true_or_false, whole_number
from cspmine.base.errors import InputError
from cspmine.base.wording import listing, shortened
from cspmine.board.tilings import TILINGS

Cell = tuple[int, int]
"""Zero-based (row, column)."""

MAX_SIDE = 250
MIN_TORUS_SIDE = 3  # on a narrower torus a cell would neighbour another twice


def cell_name(cell: Cell) -> str:
    """The one-based name that people read.

    >>> cell_name((2, 4))
    'r3c5'
    """
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def cell_list(cells: Iterable[Cell]) -> str:
    return shortened(list(map(cell_name, sorted(cells))), "other cell")


def parse_cell(text: str) -> Cell:
    """The cell that a one-based name such as `r3c5` stands for."""
    match = re.fullmatch(r"r0*([1-9][0-9]{0,5})c0*([1-9][0-9]{0,5})", text.strip().lower())
    if match is None:
        raise InputError(f"{text!r} is not a cell: write row and column from 1, as in r3c5")
    return int(match[1]) - 1, int(match[2]) - 1


@dataclass(frozen=True)
class Grid:
    """A rectangle, or a torus whose edges wrap. A cell's index is its place in reading order."""

    width: int
    height: int
    torus: bool = False
    tiling: str = field(default="square", repr=False)

    def __init_subclass__(cls) -> None:
        if cls.neighbours is not Grid.neighbours or cls.adjacency is not Grid.adjacency:
            raise InputError(
                f"{cls.__name__} changes which cells are neighbours, but a position's clues always count the cells "
                "that touch them: state a board with other neighbours as a cspmine.Model"
            )

    def __post_init__(self) -> None:
        object.__setattr__(self, "width", whole_number(self.width, "the width", 1))
        object.__setattr__(self, "height", whole_number(self.height, "the height", 1))
        object.__setattr__(self, "torus", true_or_false(self.torus, "torus"))
        if self.tiling not in TILINGS:
            raise InputError(f"the tiling must be {listing(list(TILINGS), 'or')}, not {self.tiling!r:.40}")
        if max(self.width, self.height) > MAX_SIDE:
            raise InputError(f"the board is {self.width}x{self.height}; the limit is {MAX_SIDE} cells a side")
        if self.torus and min(self.width, self.height) < MIN_TORUS_SIDE:
            raise InputError(f"a torus needs at least {MIN_TORUS_SIDE} cells a side, not {self.width}x{self.height}")

    @property
    def size(self) -> int:
        """The number of cells."""
        return self.width * self.height

    @property
    def centre(self) -> Cell:
        return self.height // 2, self.width // 2

    @property
    def adjacency(self) -> tuple[tuple[int, ...], ...]:
        """For each index, the indices of its neighbours in reading order."""
        return _adjacency(self)

    def index(self, cell: Cell | str) -> int:
        """The index of a (row, column) pair or a name such as `r3c5`, refusing cells off the grid."""
        pair = parse_cell(cell) if isinstance(cell, str) else cell
        try:
            row, column = map(operator.index, pair)
        except (TypeError, ValueError):
            raise InputError(f"{cell!r} is not a cell: give (row, column) from 0, or a name such as r3c5") from None
        if not (0 <= row < self.height and 0 <= column < self.width):
            name = cell_name((row, column)) if min(row, column) >= 0 else repr(cell)
            raise InputError(f"{name} is off the board, whose last cell is {cell_name(self.cell(self.size - 1))}")
        return row * self.width + column

    def cell(self, index: int) -> Cell:
        return divmod(index, self.width)

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [self.cell(index) for index in self.adjacency[self.index(cell)]]


@lru_cache(maxsize=16)
def _adjacency(grid: Grid) -> tuple[tuple[int, ...], ...]:
    width, height, touching = grid.width, grid.height, TILINGS[grid.tiling].touching

    def near(row: int, column: int) -> tuple[int, ...]:
        steps = touching(row, column)
        if grid.torus:
            return tuple(sorted([(row + down) % height * width + (column + right) % width for down, right in steps]))
        return tuple(
            [
                r * width + c
                for down, right in steps
                if 0 <= (r := row + down) < height and 0 <= (c := column + right) < width
            ]
        )

    return tuple([near(row, column) for row in range(height) for column in range(width)])
