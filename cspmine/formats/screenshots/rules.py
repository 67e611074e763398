"""Holding a reading against the rules of the game. Flags are left out: a wrong flag is the player's to find."""

from collections.abc import Collection

from cspmine.analysis.forced import forced_cells
from cspmine.analysis.results import ForcedCells
from cspmine.base.budget import Budget
from cspmine.base.errors import ContradictionError
from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.formats.screenshots.screenshot import EDGES

_BUDGET = Budget(work=0.05, time_limit=None)


def padded(position: Position, edges: Collection[str]) -> Position:
    """With a line of covered cells past each of the edges."""
    left, top, right, bottom = (edge in edges for edge in EDGES)
    rows = ["?" * left + row + "?" * right for row in position.rows]
    line = ["?" * len(rows[0])]
    return Position.from_rows(line * top + rows + line * bottom)


def shifted(cells: Collection[Cell], edges: Collection[str]) -> frozenset[Cell]:
    """Where cells are after `padded`."""
    return frozenset((row + ("top" in edges), column + ("left" in edges)) for row, column in cells)


def clashing_clues(position: Position) -> frozenset[Cell] | None:
    """Clues that cannot all hold, or None if the position is possible."""
    try:
        forced_cells(position.without_flags(), budget=_BUDGET)
    except ContradictionError as error:
        return frozenset(error.conflict.clues)
    return None


def is_possible(position: Position) -> bool:
    return _forced(position.without_flags()) is not None


def proves_too_much(position: Position, rival: Position, edges: Collection[str] = ()) -> bool:
    """Whether a position forces a cell that a rival reading does not, with the flags trusted or without.

    The rival is `padded` at the `edges`. If it is possible and the position is not, that is too much as well.
    """
    for pair in dict.fromkeys([(position, rival), (position.without_flags(), rival.without_flags())]):
        ours, theirs = map(_forced, pair)
        if theirs is None:
            continue
        if ours is None or ours.limit:
            return True
        if not (shifted(ours.safe, edges) <= theirs.safe and shifted(ours.mined, edges) <= theirs.mined):
            return True
    return False


def is_only_digit(position: Position, cell: Cell, digit: int) -> bool:
    """Whether the other clues leave an open cell no number but this one."""
    unopened = sum(
        position.codes[near] in (COVERED, FLAG) for near in position.grid.adjacency[position.grid.index(cell)]
    )
    others = (number for number in range(unopened + 1) if number != digit)
    return digit <= unopened and not any(is_possible(position.with_cells({cell: number})) for number in others)


def _forced(position: Position) -> ForcedCells | None:
    try:
        return forced_cells(position, budget=_BUDGET)
    except ContradictionError:
        return None
