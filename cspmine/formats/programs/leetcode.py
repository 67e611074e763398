"""The boards of LeetCode's Minesweeper problem, which show where the covered mines are."""

from collections.abc import Sequence

from cspmine.board.board import Board
from cspmine.board.grid import Grid
from cspmine.board.position import COVERED, Position
from cspmine.formats.reading import Options, first_misfit

_MINES = ("M", "X")  # X is the one that was hit, and was covered when the player moved
_CODES = {**{str(clue): clue for clue in range(1, COVERED)}, "B": 0, **dict.fromkeys(("E", *_MINES), COVERED)}


def read_game(grid: Grid, cells: Sequence[str], options: Options) -> Position | None:
    """What the player sees, if the cells are all LeetCode's, and its mines fit its numbers."""
    used = set(cells)
    if not used <= _CODES.keys() - options.symbols.keys() or not used & {"B", "E"} or not used & {*_MINES}:
        return None
    board = Board(grid, frozenset(grid.cell(index) for index, cell in enumerate(cells) if cell in _MINES))
    position = Position(grid, bytes(map(_CODES.__getitem__, cells)), board.mines)
    if first_misfit(position, board):
        return None
    options.note("read LeetCode's symbols: 'B' as a zero, 'E' as covered, and 'M' and 'X' as covered mines")
    return position
