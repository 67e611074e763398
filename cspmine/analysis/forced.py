"""The cells that are the same in every layout."""

from cspmine.analysis.conflicts import one_conflict
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import ForcedCells
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import ContradictionError
from cspmine.board.position import Position, require_position
from cspmine.model.propagation import UnsatisfiableError
from cspmine.model.reduction import Reduced, reduced
from cspmine.model.whole_board import SETTLED_MINE, SETTLED_SAFE, marked, marked_cells
from cspmine.solvers.backbone import Backbone, find_backbone


def forced_cells(position: Position, *, budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None) -> ForcedCells:
    """The covered cells that are safe, or mined, in every layout. It needs no count, so wide frontiers do not stop it.

    At a limit, the cells not yet settled are `undecided`. An impossible position raises `ContradictionError`.

    >>> forced = forced_cells(Position.from_rows(["001??", "012??", "01???"], mines=3))
    >>> set(forced.safe), set(forced.mined)
    ({(2, 3)}, {(2, 2)})
    """
    return forced_cells_of(position, Meter(budget, watch), Memo())


def forced_cells_of(position: Position, meter: Meter, memo: Memo) -> ForcedCells:
    try:
        rest, backbone = solved(require_position(position), meter, memo)
    except UnsatisfiableError:
        raise ContradictionError(one_conflict(position, meter)) from None
    return as_cells(position, rest.marks, backbone)


def decide(position: Position, meter: Meter, memo: Memo) -> Backbone:
    try:
        return backbone_of(position, meter, memo)
    except UnsatisfiableError:
        raise ContradictionError(one_conflict(position, meter)) from None


def backbone_of(position: Position, meter: Meter, memo: Memo) -> Backbone:
    """Every forced cell, by index. Raises `UnsatisfiableError` if no layout fits."""
    rest, backbone = solved(position, meter, memo)
    return with_settled(rest.marks, backbone)


def solved(position: Position, meter: Meter, memo: Memo) -> tuple[Reduced, Backbone]:
    """What single clues settle, and what the solver finds among the other cells."""
    rest = reduced(position, memo)
    key = "backbone", rest.key, meter.budget.work
    backbone: Backbone | None = None if meter.is_stopped else memo.get(key)
    if backbone is None:
        backbone = find_backbone(rest.parts, meter, memo)
        if not meter.is_stopped:
            memo.keep(key, backbone, 2 * len(rest.marks) + 100 * (5 + len(backbone.values) + len(backbone.undecided)))
    return rest, backbone


def with_settled(marks: bytes, backbone: Backbone) -> Backbone:
    values = dict.fromkeys(marked(marks, SETTLED_SAFE), False) | dict.fromkeys(marked(marks, SETTLED_MINE), True)
    return Backbone(values | backbone.values, backbone.undecided, backbone.limit)


def as_cells(position: Position, marks: bytes, backbone: Backbone) -> ForcedCells:
    grid, values = position.grid, backbone.values
    return ForcedCells(
        marked_cells(grid, marks, SETTLED_SAFE, [index for index, mined in values.items() if not mined]),
        marked_cells(grid, marks, SETTLED_MINE, [index for index, mined in values.items() if mined]),
        frozenset(map(grid.cell, backbone.undecided)),
        backbone.limit,
    )
