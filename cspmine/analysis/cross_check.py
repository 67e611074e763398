"""Holding the solver's cells against the counter's. The two reach them by different roads."""

from cspmine.base.budget import Meter
from cspmine.base.errors import LimitError
from cspmine.counting.exact.count import ExactCount, Tasks
from cspmine.counting.exact.total import Shares
from cspmine.counting.shares import Share, certainty, shares_by_cell
from cspmine.model.components import Split, split_again
from cspmine.model.propagation import UnsatisfiableError, Values
from cspmine.solvers.backbone import Backbone

_UNAIDED_SHARE = 0.1  # of the work and memory, for counting without the solver's cells
_DISAGREEMENT = "the solver and the counter disagree"


def count_apart(parts: Split, backbone: Backbone, meter: Meter, tasks: Tasks, foresee: bool) -> tuple[Split, Shares]:
    """A count cannot show wrong a cell that it assumes, so only components that need the solver's cells get them."""
    if len(backbone.values) > len(parts.settled):
        unaided = ExactCount(parts, tasks)
        try:
            return parts, unaided.finish(meter, foresee=True, share=_UNAIDED_SHARE)
        except LimitError:
            meter.check()
        wide = [component for number, component in enumerate(parts.components) if number not in unaided.tallies]
        cells = [cell for component in wide for box in component.boxes for cell in box.variables]
        aid: Values = {cell: backbone.values[cell] for cell in cells if cell in backbone.values}
        parts = split_again(parts, aid) if aid else parts
    return parts, ExactCount(parts, tasks).finish(meter, foresee=foresee)


def confirmed(solved: Backbone, parts: Split, shares: Shares) -> tuple[dict[int, Share], Values]:
    """Each frontier cell's share, and the cells that the count forces. That fills in for a solver stopped at a limit.

    Each side must find all that the other does, but for what the solver left undecided.
    """
    if not shares.layouts:
        raise UnsatisfiableError if solved.limit else RuntimeError(_DISAGREEMENT)
    values = certain_values(parts, shares)
    if not (solved.values.items() <= values.items() and values.keys() - solved.values.keys() <= solved.undecided):
        raise RuntimeError(_DISAGREEMENT)
    return shares_by_cell(parts, shares.boxes), values


def certain_values(parts: Split, shares: Shares) -> Values:
    """What the count forces, but for the cells that are marked as settled."""
    values = dict(parts.settled)
    for component, ratios in zip(parts.components, shares.boxes, strict=True):
        for (cells, _), (mined, whole) in zip(component.boxes, ratios, strict=True):
            if not 0 < mined < whole:
                values |= dict.fromkeys(cells, mined > 0)
    if (interior := certainty(shares.interior)) is not None:
        values |= dict.fromkeys(parts.interior, interior)
    return values
