"""The edges at which a position can be cut out of a larger board."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress, product
from typing import NamedTuple

from cspmine.base.errors import InputError
from cspmine.board.grid import Cell, Grid
from cspmine.board.tilings import TILINGS

EDGES = ("left", "top", "right", "bottom")


def named_edges(names: str | Iterable[str]) -> tuple[str, ...]:
    """The edges in a list such as `"top,right"`, `"all"` or `"none"`.

    >>> named_edges("Right, top")
    ('top', 'right')
    """
    if not isinstance(names, Iterable):
        raise InputError(f"the cut edges must be a list of names, not {type(names).__name__}")
    words = {str(word).strip().lower() for word in (names.split(",") if isinstance(names, str) else names)} - {"none"}
    for word in sorted(words - {*EDGES, "all"}):
        raise InputError(f"{word!r:.40} is not an edge: give all, none, or some of {', '.join(EDGES)}")
    return tuple(edge for edge in EDGES if edge in words or "all" in words)


class Surroundings(NamedTuple):
    """The places `beyond` the cut edges are numbered after the `cells`, and `adjacency` leads to both."""

    cells: tuple[Cell, ...]
    beyond: tuple[Cell, ...]
    adjacency: tuple[tuple[int, ...], ...]


@lru_cache(maxsize=16)
def cells_of(grid: Grid) -> tuple[Cell, ...]:
    """By index, so the holes are among them."""
    return tuple(map(grid.cell, range(grid.size)) if grid.graph else product(range(grid.height), range(grid.width)))


@lru_cache(maxsize=16)
def surroundings(grid: Grid, cut: tuple[str, ...]) -> Surroundings:
    cells = cells_of(grid)
    if not cut:
        return Surroundings(cells, (), grid.adjacency)
    beyond: dict[Cell, int] = {}
    adjacency = []
    for (row, column), near in zip(cells, grid.adjacency, strict=True):
        for down, right in TILINGS[grid.tiling].touching(row, column):
            r, c = row + down, column + right
            crossed = list(compress(EDGES, (c < 0, r < 0, c >= grid.width, r >= grid.height)))
            if crossed and set(crossed).issubset(cut):
                near += (beyond.setdefault((r, c), grid.size + len(beyond)),)
        adjacency.append(tuple(sorted(near)))
    return Surroundings(cells, tuple(beyond), (*adjacency, *[()] * len(beyond)))
