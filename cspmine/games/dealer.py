"""Where a game's mines come from: the deal on the first click, and the redrawing that keeps a game fair."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from cspmine.base.arguments import whole_number
from cspmine.base.budget import Budget, Watch
from cspmine.base.errors import InputError, LimitError
from cspmine.board.board import Board, Level
from cspmine.board.dealing import Deal, FirstClick
from cspmine.board.grid import Cell, Grid
from cspmine.board.position import COVERED, Position

GameMode = Literal["classic", "no-guess", "fair"]


@dataclass(frozen=True)
class Dealer:
    """`first_click` is None if the game was given its board."""

    mode: GameMode
    seed: str | None
    index: int = 0
    first_click: FirstClick | None = None

    def __post_init__(self) -> None:
        if self.mode not in get_args(GameMode):
            raise InputError(f"the mode is 'classic', 'no-guess' or 'fair', not {self.mode!r}")
        if (self.mode, self.first_click) == ("no-guess", "safe"):
            raise InputError("a no-guess game always starts with an opening, so it takes no first_click")
        object.__setattr__(self, "index", whole_number(self.index, "the index"))

    def deal(self, grid: Grid, mines: int, start: Cell, budget: Budget, watch: Watch | None) -> Board:
        """The board that a study deals for this start, or that `generate` does."""
        assert self.seed is not None
        assert self.first_click is not None
        deal = Deal(grid, mines, start, self.first_click)
        if self.mode != "no-guess":
            return deal.board(self.seed, self.index)
        from cspmine.generation.generate import generate

        return generate(
            deal.size,
            seed=self.seed,
            index=self.index,
            start=start,
            torus=grid.torus,
            tiling=grid.tiling,
            budget=budget,
            watch=watch,
        )

    def redraw(
        self, board: Board, position: Position, targets: Sequence[int], budget: Budget, watch: Watch | None
    ) -> Board:
        """The board on which a click on `targets` has its fair outcome."""
        from cspmine.games.fair import fair_layout

        cells = [board.grid.cell(index) for index in targets]
        seed = f"{self.seed} {self.index} {len(position.clues)} {min(targets)}"
        layout = fair_layout(board.layout, position.without_flags(), cells, seed, budget, watch)
        if layout == board.layout:
            return board
        return Board(board.grid, layout, None if board.start in layout else board.start)


def level_of(puzzle: Position, layout: frozenset[Cell] | None = None, watch: Watch | None = None) -> Level:
    """A puzzle as a level, whose cells show nothing new as they open. With no `layout`, only one may fit."""
    from cspmine.analysis.forced import forced_cells

    first = puzzle.without_flags()
    if layout is None:
        forced = forced_cells(first, watch=watch)
        if forced.limit:
            raise LimitError(forced.limit)
        if first.covered - forced.safe - forced.mined:
            raise InputError("more than one layout fits this position, so it has no answer to play against")
        layout = forced.mined
    answer = first.with_cells({cell: "F" if cell in layout else "S" for cell in first.covered})
    shown = [index for index in first.grid.indices if first.codes[index] != COVERED]
    return Level.of(replace(answer, mines=len(answer.flags), facts=frozenset()), shown, first.special)


def dealer_of(board: Board) -> Dealer | None:
    """The dealer of a board that `generate` made."""
    from cspmine.generation.dealt import GradedBoard

    return Dealer("no-guess", board.seed, board.index) if isinstance(board, GradedBoard) else None
