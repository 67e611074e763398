"""A game to play move by move."""

from cspmine.base.errors import InputError
from cspmine.base.randomness import Seed, seed_text
from cspmine.board.board import MINE, Board, open_cells
from cspmine.board.dealing import Deal, FirstClick
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import COVERED, FLAG, Position


class Game:
    """A game whose start cell is already open.

    Give a `Board`, or a size: the game is then number `index` of a study with the same seed and settings.

    >>> game = Game("beginner", seed="friday")
    >>> game.position[4, 4], game.lost
    ('0', False)
    """

    def __init__(
        self,
        board: Board | str = "beginner",
        *,
        seed: Seed | None = None,
        index: int = 0,
        start: Cell | None = None,
        first_click: FirstClick = "opening",
        torus: bool = False,
    ) -> None:
        self.seed: str | None = None
        if not isinstance(board, Board):
            self.seed = seed_text(seed)
            board = Deal.of(board, start=start, first_click=first_click, torus=torus).board(self.seed, index)
        elif (seed, index, first_click, torus) != (None, 0, "opening", False):
            raise InputError("a Board is dealt already, so it takes no seed, index, first_click or torus")
        elif start is not None:
            board = Board(board.grid, board.layout, start)
        self.board = board
        self._numbers = board.numbers()
        self._codes = bytearray([COVERED]) * board.grid.size
        self._safe_left = board.grid.size - board.mines
        self._lost = False
        if board.start is not None:
            self.reveal(board.start)

    @property
    def position(self) -> Position:
        """What the player sees now. A mine that was hit stays covered."""
        return Position(self.board.grid, bytes(self._codes), self.board.mines)

    @property
    def won(self) -> bool:
        return self._safe_left == 0

    @property
    def lost(self) -> bool:
        return self._lost

    def reveal(self, cell: Cell | str) -> bool:
        """Open a cell, flooding outward from zeros, and return whether it was safe. An open cell is left alone."""
        index = self.board.grid.index(cell)
        if self._codes[index] < COVERED:
            return True
        if self.won or self.lost:
            raise InputError("the game is over")
        if self._codes[index] == FLAG:
            raise InputError(f"{cell_name(self.board.grid.cell(index))} is flagged: remove the flag first")
        if self._numbers[index] == MINE:
            self._lost = True
            return False
        self._safe_left -= len(open_cells(self.board.grid, self._numbers, self._codes, [index]))
        return True

    def flag(self, cell: Cell | str, on: bool = True) -> None:
        """Put a flag on a covered cell, or take it off with `on=False`."""
        index = self.board.grid.index(cell)
        if self._codes[index] < COVERED:
            raise InputError(f"{cell_name(self.board.grid.cell(index))} is open, so it cannot be flagged")
        self._codes[index] = FLAG if on else COVERED
