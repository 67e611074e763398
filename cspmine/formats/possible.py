"""What the rules say of a position that a reader proposes."""

from collections.abc import Sequence

from cspmine.base.budget import Budget, Meter
from cspmine.base.errors import LimitError
from cspmine.board.position import COVERED, FLAG, Position

_BUDGET = Budget(work=0.05, time_limit=None)  # a reading must not depend on the clock


def is_refuted(position: Position) -> bool:
    """Whether single clues, one after another, show that no layout fits. This is quick, and loads no solver."""
    from cspmine.model.propagation import UnsatisfiableError, propagate
    from cspmine.rules.classic import BoardProblem  # most files leave no doubt, and need not wait for the model

    try:
        propagate(BoardProblem(position).model.constraints)
    except UnsatisfiableError:
        return True
    return False


def is_possible(position: Position) -> bool:
    """False only if it is proved that no layout fits."""
    if is_refuted(position):
        return False
    from cspmine.rules.classic import BoardProblem
    from cspmine.solvers.solve import find_solution

    try:
        return find_solution(BoardProblem(position).model, Meter(_BUDGET)) is not None
    except LimitError:
        return True


def floods(position: Position) -> bool:
    """Whether there are zeros and none touches a covered cell, as in a game, where a zero opens its neighbours."""
    return 0 in position.codes and unflooded_zero(position) is None


def unflooded_zero(position: Position, among: Sequence[bool] | None = None) -> int | None:
    """The index of the first zero that touches a cell that is not open."""
    codes, adjacency = position.codes, position.grid.adjacency
    zeros = (index for index, code in enumerate(codes) if code == 0 and (among is None or among[index]))
    return next((zero for zero in zeros if any(codes[near] in (COVERED, FLAG) for near in adjacency[zero])), None)


def may_be_answer(position: Position) -> bool:
    """Whether every clue holds if each cell that is not open is a mine, as in a print of the whole layout."""
    codes, adjacency = position.codes, position.grid.adjacency
    return all(
        code == sum(codes[near] in (COVERED, FLAG) for near in adjacency[index])
        for index, code in enumerate(codes)
        if code < COVERED
    )
