"""Given boards, for studies and environments to play in place of seeded ones."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from cspmine.base.errors import InputError
from cspmine.base.randomness import Seed
from cspmine.board.board import Board, Level
from cspmine.board.dealing import FirstClick
from cspmine.board.grid import Cell, Grid
from cspmine.formats.detect import read_any
from cspmine.formats.packs import entries
from cspmine.formats.reading import Options
from cspmine.formats.sources import FilePath, entry_place, opened
from cspmine.formats.text import errors_at

_INDEX = np.dtype("<u2")


@dataclass(frozen=True)
class BoardPack:
    """Boards of one size, which stand in for a `Deal`. `cells` holds each one's start cell and then its mines.

    `first_click` is "opening" if every start cell shows a zero, and `start` is None if they differ.
    """

    grid: Grid
    mines: int
    start: Cell | None
    first_click: FirstClick
    cells: bytes = field(repr=False)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def rows(self) -> NDArray[np.uint16]:
        return np.frombuffer(self.cells, _INDEX).reshape(-1, 1 + self.mines)

    @property
    def size(self) -> str:
        return f"{self.grid.width}x{self.grid.height}x{self.mines}"

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.cells).hexdigest()[:12]

    def board(self, seed: Seed, index: int) -> Board:
        """Game `index`, whatever the seed."""
        start, *layout = map(self.grid.cell, self.rows[index].tolist())
        return Board(self.grid, frozenset(layout), start)

    def part(self, indices: range) -> BoardPack:
        return replace(self, cells=self.rows[indices.start : indices.stop].tobytes())


def packs_of(
    boards: FilePath | Iterable[Board],
    start: Cell | str | None,
    torus: bool,
    most: int | None = None,
    tiling: str = "square",
) -> tuple[BoardPack, ...]:
    """The boards of a file or a collection, or the first `most` of them, as a pack for each size."""
    rows: dict[tuple[Grid, int], bytearray] = {}
    numbered: set[tuple[Grid, int]] = set()  # the sizes in which some start cell shows a number
    for place, given in islice(_placed(boards, Options(torus=torus, start=start, tiling=tiling)), most):
        with errors_at(place):
            board, first = _playable(given, start, torus)
            grid, key = board.grid, (board.grid, board.mines)
            if any(grid.torus != other.torus for other, _ in islice(rows, 1)):
                raise InputError("a pack to play cannot mix tori with flat boards")
            if any(grid.tiling != other.tiling for other, _ in islice(rows, 1)):
                raise InputError("a pack to play cannot mix tilings")
            if tiling not in ("square", grid.tiling):
                raise InputError(f"this board's tiling is {grid.tiling}, not the {tiling!r:.40} that was asked for")
        cells = [first, *sorted([row * grid.width + column for row, column in board.layout])]
        rows.setdefault(key, bytearray()).extend(np.array(cells, _INDEX).tobytes())
        if not set(grid.adjacency[first]).isdisjoint(cells):
            numbered.add(key)
    if not rows:
        raise InputError("the pack holds no boards")
    return tuple(_pack(*key, "safe" if key in numbered else "opening", bytes(cells)) for key, cells in rows.items())


def _placed(boards: FilePath | Iterable[Board], options: Options) -> Iterator[tuple[str, object]]:
    if isinstance(boards, str | os.PathLike):
        with opened(boards) as stream:
            for line, content in entries(stream):
                with errors_at(place := entry_place(str(boards), line)):
                    board = read_any(content, options).as_board_or_puzzle(options)
                yield place, board
    elif isinstance(boards, Iterable):
        yield from ((f"board {number} of the pack", board) for number, board in enumerate(boards))
    else:
        raise InputError(f"a pack is a path or a list of Boards, not a {type(boards).__name__}")


def _playable(board: object, start: Cell | str | None, torus: bool) -> tuple[Board, int]:
    """The board as it is to be played, and the index of its first click."""
    if not isinstance(board, Board):
        raise InputError(
            f"only a Board, which is a layout with a start cell, can be played: not a {type(board).__name__}"
        )
    grid = board.grid
    if isinstance(board, Level):
        raise InputError("a level cannot be played from a pack: only a plain board, which opens from a start cell")
    if not grid.is_whole:
        raise InputError("only a whole rectangle of squares, hexagons or triangles can be played from a pack")
    if start is not None or torus:
        first = board.start if start is None else grid.cell(grid.index(start))
        board = Board(replace(grid, torus=torus or grid.torus), board.layout, first)
    if board.start is None:
        raise InputError("this layout has no start cell: give one, as in --start r4c4")
    return board, grid.index(board.start)


def _pack(grid: Grid, mines: int, first_click: FirstClick, cells: bytes) -> BoardPack:
    pack = BoardPack(grid, mines, None, first_click, cells)
    first, *others = np.unique(pack.rows[:, 0]).tolist()
    return pack if others else replace(pack, start=grid.cell(first))
