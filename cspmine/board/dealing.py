"""Board sizes, and the random boards that games and studies are played on."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from cspmine.base.errors import InputError
from cspmine.base.randomness import RandomSource, Seed
from cspmine.base.wording import listing
from cspmine.board.board import Board
from cspmine.board.grid import Cell, Grid, cell_name
from cspmine.board.tilings import WHOLE_TILINGS

FirstClick = Literal["opening", "safe"]

LEVELS = {"beginner": "9x9x10", "intermediate": "16x16x40", "expert": "30x16x99"}


def parse_size(size: str, *, torus: bool = False, tiling: str = "square") -> tuple[Grid, int]:
    """The grid and mine total of a level's name, or of WIDTHxHEIGHTxMINES."""
    text = str(size).strip().lower().replace("×", "x")
    match = re.fullmatch(r"([0-9]{1,9})x([0-9]{1,9})x([0-9]{1,9})", LEVELS.get(text, text))
    if match is None:
        raise InputError(f"{size!r} is not a board: write WIDTHxHEIGHTxMINES, as in 30x16x99, or {', '.join(LEVELS)}")
    if tiling not in WHOLE_TILINGS:
        raise InputError(f"the tiling must be {listing(WHOLE_TILINGS, 'or')}, not {tiling!r:.40}")
    return Grid(int(match[1]), int(match[2]), torus, tiling), int(match[3])


def shape_of(grid: Grid) -> str:
    """A grid's part in the name of a random stream. Seeds depend on every character."""
    return f"{grid.tiling} " * (grid.tiling != "square") + ("torus" if grid.torus else "rectangle")


@dataclass(frozen=True)
class Deal:
    """The settings that, with a seed and an index, fix a random board."""

    grid: Grid
    mines: int
    start: Cell
    first_click: FirstClick = "opening"

    def __post_init__(self) -> None:
        if self.first_click not in ("opening", "safe"):
            raise InputError(f"the first click is 'opening' or 'safe', not {self.first_click!r}")
        object.__setattr__(self, "start", self.grid.cell(self.grid.index(self.start)))
        room = len(self.candidates())
        if self.mines > room:
            kept = " and its neighbours" if self.first_click == "opening" else ""
            raise InputError(
                f"{self.size} has room for at most {room} mines with {cell_name(self.start)}{kept} kept clear"
            )

    @classmethod
    def of(
        cls,
        size: str,
        *,
        start: Cell | None = None,
        first_click: FirstClick = "opening",
        torus: bool = False,
        tiling: str = "square",
    ) -> Deal:
        """The deal for a size such as `expert`, starting in the centre unless told otherwise."""
        grid, mines = parse_size(size, torus=torus, tiling=tiling)
        return cls(grid, mines, grid.centre if start is None else start, first_click)

    @property
    def size(self) -> str:
        return f"{self.grid.width}x{self.grid.height}x{self.mines}"

    @property
    def purpose(self) -> str:
        """Names this deal's streams in the random source."""
        return f"game {self.size} {shape_of(self.grid)} {self.first_click} {cell_name(self.start)}"

    def candidates(self) -> list[int]:
        """The indices that may hold a mine, in reading order."""
        start = self.grid.index(self.start)
        clear = {start, *self.grid.adjacency[start]} if self.first_click == "opening" else {start}
        return [index for index in range(self.grid.size) if index not in clear]

    def board(self, seed: Seed, index: int = 0) -> Board:
        """Game `index` of `seed`."""
        return self.draw(RandomSource(seed, purpose=self.purpose, index=index))

    def draw(self, source: RandomSource) -> Board:
        mines = source.sample(self.candidates(), self.mines)
        return Board(self.grid, frozenset(map(self.grid.cell, mines)), self.start)
