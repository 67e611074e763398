"""Holding a reading against the rules of the game. Flags are left out: a wrong flag is the player's to find."""

from cspmine.analysis.forced import forced_cells
from cspmine.analysis.results import ForcedCells
from cspmine.base.budget import Budget
from cspmine.base.errors import ContradictionError
from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, FLAG, Flags, Position

_BUDGET = Budget(work=0.05, time_limit=None)


def clashing_clues(position: Position) -> frozenset[Cell] | None:
    """Clues that cannot all hold, or None if the position is possible."""
    try:
        forced_cells(position, flags="ignore", budget=_BUDGET)
    except ContradictionError as error:
        return frozenset(error.conflict.clues)
    return None


def is_possible(position: Position) -> bool:
    return _forced(position, "ignore") is not None


def proves_too_much(position: Position, rival: Position) -> bool:
    """Whether a position forces a cell that a rival reading does not, with the flags trusted or without.

    If the rival is possible and the position is not, that is too much as well.
    """
    treatments: tuple[Flags, ...] = ("ignore", "trust") if position.flags else ("ignore",)
    for flags in treatments:
        ours, theirs = _forced(position, flags), _forced(rival, flags)
        if theirs is None:
            continue
        if ours is None or ours.limit:
            return True
        if not (ours.safe <= theirs.safe and ours.mined <= theirs.mined):
            return True
    return False


def proved_mines(position: Position) -> frozenset[Cell]:
    forced = _forced(position, "ignore")
    return forced.mined if forced else frozenset()


def is_only_digit(position: Position, cell: Cell, digit: int) -> bool:
    """Whether the other clues leave an open cell no number but this one."""
    unopened = sum(
        position.codes[near] in (COVERED, FLAG) for near in position.grid.adjacency[position.grid.index(cell)]
    )
    others = (number for number in range(unopened + 1) if number != digit)
    return digit <= unopened and not any(is_possible(position.with_cells({cell: number})) for number in others)


def _forced(position: Position, flags: Flags) -> ForcedCells | None:
    try:
        return forced_cells(position, flags=flags, budget=_BUDGET)
    except ContradictionError:
        return None
