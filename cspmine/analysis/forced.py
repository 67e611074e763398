"""The cells that are the same in every layout."""

from cspmine.analysis.conflicts import one_conflict
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import ForcedCells
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import ContradictionError
from cspmine.board.position import Position, require_position
from cspmine.model.build import build_model
from cspmine.model.components import split
from cspmine.model.propagation import UnsatisfiableError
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
    return as_cells(require_position(position), decide(position, meter, memo))


def decide(position: Position, meter: Meter, memo: Memo) -> Backbone:
    try:
        return backbone_of(position, meter, memo)
    except UnsatisfiableError:
        raise ContradictionError(one_conflict(position, meter)) from None


def backbone_of(position: Position, meter: Meter, memo: Memo) -> Backbone:
    """Raises `UnsatisfiableError` if no layout fits."""
    key = "backbone", position, meter.budget.work
    backbone: Backbone | None = None if meter.is_stopped else memo.get(key)
    if backbone is None:
        backbone = find_backbone(split(build_model(position)), meter)
        if not meter.is_stopped:
            memo.keep(key, backbone, 80 * position.grid.size)
    return backbone


def as_cells(position: Position, backbone: Backbone) -> ForcedCells:
    cell = position.grid.cell
    return ForcedCells(
        frozenset([cell(index) for index, mined in backbone.values.items() if not mined]),
        frozenset([cell(index) for index, mined in backbone.values.items() if mined]),
        frozenset(map(cell, backbone.undecided)),
        backbone.limit,
    )
