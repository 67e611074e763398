"""The standing rules of 14 Minesweeper Variants."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cspmine.base.errors import InputError
from cspmine.board.grid import Cell, Grid
from cspmine.board.tilings import Offset
from cspmine.board.variants.clues import Mines
from cspmine.board.variants.rule import Demand, Joined, LayoutRule

_WAYS = (0, 1), (1, 0), (1, 1), (1, -1)


@dataclass(frozen=True)
class _WholeBoardRule(LayoutRule):
    """A rule with a part that no function of a few cells can state."""

    more: Callable[[Grid, int | None], Iterator[Demand]]

    def demands(self, grid: Grid, mines: int | None) -> Iterator[Demand]:
        yield from super().demands(grid, mines)
        yield from self.more(grid, mines)


def _lines(length: int, ways: Sequence[Offset]) -> list[list[Offset]]:
    return [[(down * far, right * far) for far in range(length)] for down, right in ways]


def _not_all(mines: Mines) -> bool:
    return not all(mines)


def _never(tag: str, name: str, shapes: list[list[Offset]], words: str) -> LayoutRule:
    return LayoutRule(name, _not_all, shapes, tag=tag, words=words, noun="line", needs_squares=True)


def _crosses(grid: Grid) -> Iterator[list[list[Cell]]]:
    return ([[cell], grid.sides(cell)] for cell in grid.cells)


def _side_pairs(grid: Grid) -> Iterator[list[Cell]]:
    return ([cell, near] for cell in grid.cells for near in grid.sides(cell) if cell < near)


def _stars(grid: Grid) -> Iterator[list[list[Any]]]:
    for cell in grid.cells:
        yield [[cell], *[grid.reach(cell, [(down * n, right * n) for n in (-2, -1, 1, 2)]) for down, right in _WAYS]]


def _is_in_a_triplet(own: Mines, *lines: Mines) -> bool:
    return not own[0] or any(line[start] and line[start + 1] for line in lines for start in range(3))


def _joined(grid: Grid, words: str, joined: Joined) -> Demand:
    return Demand(f"the rule that {words}", (tuple(grid.indices),), joined, words)


def _by_sides(grid: Grid) -> tuple[tuple[int, ...], ...]:
    links = {index: tuple(map(grid.index, grid.sides(grid.cell(index)))) for index in grid.indices}
    return tuple(links.get(index, ()) for index in range(grid.size))


def _connected(grid: Grid, mines: int | None) -> Iterator[Demand]:
    links = [set(near) for near in grid.adjacency]
    for index, near in enumerate(grid.adjacency):  # a graph's edges may lead one way
        for other in near:
            links[other].add(index)
    yield _joined(grid, "all mines connect", Joined(True, tuple(tuple(sorted(near)) for near in links)))


def _outside(grid: Grid, mines: int | None) -> Iterator[Demand]:
    links = _by_sides(grid)
    rim = tuple(index for index in grid.indices if len(links[index]) < len(grid.outline(index)))
    yield _joined(grid, "the safe cells connect by their sides", Joined(False, links))
    yield _joined(grid, "every group of mines reaches the border", Joined(True, links, rim))


def _snake(grid: Grid, mines: int | None) -> Iterator[Demand]:
    yield _joined(grid, "the mines form one snake", Joined(True, _by_sides(grid), has_no_loop=True))
    yield Demand("the snake", (tuple(grid.indices),), (1, grid.size))


def _balance(grid: Grid, mines: int | None) -> Iterator[Demand]:
    if mines is None:
        raise InputError("the rule B (balance) needs the mine total")
    for axis, (noun, lines) in enumerate([("row", grid.height), ("column", grid.width)]):
        share = -(-mines // lines), mines // lines  # no number lies between them unless the mines divide evenly
        words = f"each {noun} holds {'an equal share' if mines % lines else share[0]} of the {mines} mines"
        for line in range(lines):
            cells = tuple(index for index in grid.indices if divmod(index, grid.width)[axis] == line)
            yield Demand(f"{noun} {line + 1}", (cells,), share, words)


LAYOUT_RULES = (
    LayoutRule(
        "quad",
        any,
        [[(0, 0), (0, 1), (1, 0), (1, 1)]],
        tag="Q",
        words="every 2x2 holds a mine",
        noun="2x2",
        needs_squares=True,
    ),
    _WholeBoardRule("connected", any, (), _connected, tag="C", words="all mines connect, if only at corners"),
    _never("T", "triplet", _lines(3, _WAYS), "no three mines lie in a line"),
    _WholeBoardRule(
        "outside",
        any,
        (),
        _outside,
        tag="O",
        words="the safe cells connect by their sides, and so does each mine with the border",
        needs_edges=True,
    ),
    LayoutRule(
        "dual",
        lambda own, sides: not own[0] or sum(sides) == 1,
        _crosses,
        tag="D",
        words="each mine has exactly one mine at its sides",
        noun="cross",
    ),
    _WholeBoardRule(
        "snake",
        lambda own, sides: not own[0] or sum(sides) in (1, 2),
        _crosses,
        _snake,
        tag="S",
        words="the mines form one snake, so each has one or two mines at its sides",
        noun="cross",
    ),
    _WholeBoardRule(
        "balance",
        any,
        (),
        _balance,
        tag="B",
        words="all rows hold equally many mines, and so do all columns",
        needs_squares=True,
    ),
    LayoutRule(
        "must-triplet",
        _is_in_a_triplet,
        _stars,
        tag="T'",
        words="each mine lies in a line of three",
        noun="star",
        needs_squares=True,
    ),
    _never(
        "D'",
        "battleship",
        [*_lines(2, _WAYS[2:]), *_lines(5, _WAYS[:2])],
        "the mines form straight ships, up to four long, that do not touch at corners",
    ),
    _never("A", "anti-knight", _lines(2, [(1, 2), (2, 1), (1, -2), (2, -1)]), "no two mines are a knight's move apart"),
    _never("H", "horizontal", _lines(2, _WAYS[:1]), "no two mines lie side by side in a row"),
    LayoutRule("unary", _not_all, _side_pairs, tag="U", words="no two mines share a side"),
)
