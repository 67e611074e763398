"""Walking through a binary replay, whose numbers are big-endian."""

from typing import Literal

from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.board.grid import Grid, cell_name


class Cursor:
    """Reads `data` from `at` on. `part` names what is being read, for the message if the bytes run out."""

    def __init__(self, data: bytes, name: str, at: int = 0) -> None:
        self.data, self.name, self.at = data, name, at
        self.part = "header"

    def take(self, count: int) -> bytes:
        if self.at + count > len(self.data):
            raise self.cut_short()
        self.at += count
        return self.data[self.at - count : self.at]

    def number(self, size: int, *, signed: bool = False) -> int:
        return int.from_bytes(self.take(size), signed=signed)

    def skip_strings(self, count: int) -> None:
        for _ in range(count):
            self.at = self.data.find(0, self.at) + 1
            if not self.at:
                raise self.cut_short()

    def grid(self, width: int, height: int) -> Grid:
        if not width or not height:
            raise self.damaged(f"its board is {width}x{height}")
        return Grid(width, height)

    def board(self, grid: Grid, mines: int, first: Literal["row", "column"], origin: int) -> Board:
        """A layout that is stored as two bytes a mine, counted from `origin`."""
        self.part = "layout"
        layout = set()
        for _ in range(mines):
            row, column = (value - origin for value in self.take(2)[:: 1 if first == "row" else -1])
            if not (0 <= row < grid.height and 0 <= column < grid.width):
                raise self.damaged(f"a mine lies off its {grid.width}x{grid.height} board")
            if (row, column) in layout:
                raise self.damaged(f"the mine at {cell_name((row, column))} is listed twice")
            layout.add((row, column))
        return Board(grid, frozenset(layout))

    def cut_short(self) -> InputError:
        return InputError(f"this {self.name} replay is cut short: it ends within its {self.part}")

    def damaged(self, fault: str) -> InputError:
        return InputError(f"this {self.name} replay is damaged near byte {self.at}: {fault}")
