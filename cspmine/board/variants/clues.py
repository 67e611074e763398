"""What a number says, in 14 Minesweeper Variants, Hexcells and Mosaic."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, product, takewhile
from operator import not_
from typing import Any

from cspmine.board.grid import Cell, Grid
from cspmine.board.tilings import Offset
from cspmine.board.variants.rule import ClueRule

Mines = Sequence[int]

SIDES = (-1, 0), (1, 0), (0, -1), (0, 1)
_BLOCK = tuple(product((-1, 0, 1), (-1, 0, 1)))
_RING = tuple(filter(any, _BLOCK))
_CROSS = tuple((down * far, right * far) for far in (1, 2) for down, right in SIDES)
_KNIGHT = tuple(step for step in product(range(-2, 3), range(-2, 3)) if abs(step[0] * step[1]) == 2)
_TWO_HEXAGONS = tuple(
    (down, right)
    for down, right in product(range(-4, 5), range(-2, 3))
    if 0 < abs(down) + abs(right) <= 4 and (down + right) % 2 == 0
)


def is_coloured(cell: Cell) -> bool:
    return bool(sum(cell) % 2)


def runs(ring: Mines) -> list[int]:
    """The lengths of the runs of mines round a ring, shortest first."""
    mines = list(ring)
    gap = mines.index(0) if 0 in mines else 0
    return sorted(len(list(run)) for mined, run in groupby(mines[gap:] + mines[:gap]) if mined)


def braced(mines: int, separate_runs: int) -> str:
    return f"-{mines}-" if separate_runs > 1 else f"{{{mines}}}"


def _by_colour(steps: Sequence[Offset], grid: Grid, cell: Cell) -> list[list[Cell]]:
    cells = list(filter(None, grid.reach(cell, steps)))
    return [[near for near in cells if is_coloured(near) == colour] for colour in (True, False)]


def _arms(grid: Grid, cell: Cell) -> list[list[Any]]:
    """The cells above, below, to the left and to the right, as far as an edge or a hole."""
    far = range(1, max(grid.width, grid.height))
    return [list(takewhile(bool, grid.reach(cell, [(down * n, right * n) for n in far]))) for down, right in SIDES]


def _sight(*arms: Mines) -> int:
    return sum(len(list(takewhile(not_, arm))) for arm in arms)


def _lie(truth: int) -> set[int]:
    return {truth + 1, abs(truth - 1)}


def _multiple(coloured: Mines, plain: Mines) -> int:
    return 2 * sum(coloured) + sum(plain)


def _negation(coloured: Mines, plain: Mines) -> int:
    return abs(sum(coloured) - sum(plain))


def _coloured(tag: str, name: str, shows: Callable[..., Any], steps: Sequence[Offset], words: str) -> ClueRule:
    return ClueRule(name, shows, partial(_by_colour, steps), tag=tag, words=words, needs_squares=True, has_colours=True)


def _counting(tag: str, name: str, steps: Sequence[Offset], words: str) -> ClueRule:
    return ClueRule(name, sum, steps, tag=tag, words=f"counts the mines {words}", needs_squares=True)


def _seeing(tag: str, name: str, shows: Callable[..., int], words: str) -> ClueRule:
    return ClueRule(name, shows, _arms, tag=tag, words=words, needs_squares=True, needs_edges=True)


_TWICE = "counts a mine on a coloured cell twice"
_DIFFERENCE = "is the difference between its mines on coloured cells and on plain ones"
_IN_THE_CROSS = "up to two cells away in its row and column"

VANILLA = ClueRule("vanilla", tag="V", words="counts the mines that touch it")
HEXCELLS = ClueRule(
    "hexcells",
    lambda ring: {sum(ring), braced(sum(ring), len(runs(ring)))},
    tag="hexcells",
    words="counts the mines that touch it, which form one run if it is written {2} and do not if it is written -2-",
    marks_mines=True,
)
BLUE = ClueRule("blue", sum, _TWO_HEXAGONS, tag="blue", words="counts the mines within two steps")
MOSAIC = ClueRule(
    "mosaic",
    sum,
    _BLOCK,
    tag="mosaic",
    words="counts its own cell too, which may be a mine",
    needs_squares=True,
    marks_mines=True,
)

CLUE_RULES = (
    VANILLA,
    _coloured("M", "multiple", _multiple, _RING, _TWICE),
    ClueRule("liar", lambda mines: _lie(sum(mines)), tag="L", words="is one more or one less than the truth"),
    ClueRule("wall", runs, tag="W", words="gives the lengths of the runs of mines round it"),
    _coloured("N", "negation", _negation, _RING, _DIFFERENCE),
    _counting("X", "cross", _CROSS, _IN_THE_CROSS),
    ClueRule("partition", lambda ring: len(runs(ring)), tag="P", words="counts the runs of mines round it"),
    _seeing(
        "E",
        "eyesight",
        lambda *arms: 1 + _sight(*arms),
        "counts the safe cells that it sees along its row and column, itself included",
    ),
    _counting("X'", "mini-cross", SIDES, "at its four sides"),
    _counting("K", "knight", _KNIGHT, "a knight's move away"),
    ClueRule(
        "longest-wall",
        lambda ring: max(runs(ring), default=0),
        tag="W'",
        words="gives the length of the longest run of mines round it",
    ),
    _seeing(
        "E'",
        "sight-difference",
        lambda up, down, left, right: _sight(up, down) - _sight(left, right),
        "is the safe cells that it sees along its column, less those along its row",
    ),
    _coloured(
        "LM", "liar-multiple", lambda *mines: _lie(_multiple(*mines)), _RING, f"{_TWICE}, and is then off by one"
    ),
    _coloured("MX", "multiple-cross", _multiple, _CROSS, f"looks {_IN_THE_CROSS}, and {_TWICE}"),
    _coloured("NX", "negation-cross", _negation, _CROSS, f"looks {_IN_THE_CROSS}, and {_DIFFERENCE}"),
    _coloured(
        "MN",
        "multiple-negation",
        lambda coloured, plain: abs(2 * sum(coloured) - sum(plain)),
        _RING,
        "is the difference between twice its mines on coloured cells and its mines on plain ones",
    ),
    HEXCELLS,
    BLUE,
    MOSAIC,
)
