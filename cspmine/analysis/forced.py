"""The cells that are the same in every layout."""

from cspmine.analysis.conflicts import one_conflict
from cspmine.analysis.flags import problem_of
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import ForcedCells
from cspmine.analysis.solving import Finder, backbone_of, solved
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import ContradictionError
from cspmine.board.position import Flags, Position
from cspmine.model.marks import SETTLED_MINE, SETTLED_SAFE
from cspmine.model.model import Model
from cspmine.model.problem import Problem
from cspmine.model.propagation import UnsatisfiableError
from cspmine.solvers.backbone import Backbone


def forced_cells(
    position: Position | Model, *, flags: Flags = "check", budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None
) -> ForcedCells:
    """The covered cells that are safe, or mined, in every layout. It needs no count, so wide frontiers do not stop it.

    At a limit, the cells not yet settled are `undecided`. An impossible position raises `ContradictionError`.

    >>> forced = forced_cells(Position.from_rows(["001??", "012??", "01???"], mines=3))
    >>> set(forced.safe), set(forced.mined)
    ({(2, 3)}, {(2, 2)})
    """
    meter, memo = Meter(budget, watch), Memo()
    return forced_cells_of(problem_of(position, flags, meter, memo), meter, memo)


def forced_cells_of(problem: Problem, meter: Meter, memo: Memo, by: Finder = "solver") -> ForcedCells:
    try:
        rest, backbone = solved(problem, meter, memo, by)
    except UnsatisfiableError:
        raise ContradictionError(one_conflict(problem, meter)) from None
    return as_cells(problem, rest.marks, backbone)


def decide(problem: Problem, meter: Meter, memo: Memo, by: Finder = "solver") -> Backbone:
    try:
        return backbone_of(problem, meter, memo, by)
    except UnsatisfiableError:
        raise ContradictionError(one_conflict(problem, meter)) from None


def as_cells(problem: Problem, marks: bytes, backbone: Backbone) -> ForcedCells:
    check = problem.flag_check
    return ForcedCells(
        problem.named_by_mark(marks, SETTLED_SAFE, backbone.holding(False)),
        problem.named_by_mark(marks, SETTLED_MINE, backbone.holding(True)),
        frozenset(problem.named(backbone.undecided)),
        backbone.limit or check.limit,
        check.verdicts,
        check.safe_if_right,
    )
