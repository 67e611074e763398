"""The rule of a fair game: a guess is safe when no safe move existed, and fatal when one did."""

import random
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from cspmine.analysis.fitting import layouts
from cspmine.analysis.forced import forced_cells
from cspmine.base.budget import Budget, Watch
from cspmine.base.errors import LimitError
from cspmine.board.grid import Cell
from cspmine.board.position import Position


def fair_layout(
    layout: frozenset[Cell], position: Position, cells: Sequence[Cell], seed: str, budget: Budget, watch: Watch | None
) -> frozenset[Cell]:
    """A layout on which clicking `cells` has its fair outcome, drawn uniformly from all that have.

    `layout` is itself a uniform draw from those that fit `position`, so it can stay whenever it has that outcome.
    """
    forced = forced_cells(position, budget=budget, watch=watch)
    if forced.safe.issuperset(cells) or forced.mined.intersection(cells):
        return layout
    if forced.limit:
        raise LimitError(forced.limit)
    fatal = bool(forced.safe)
    if fatal != layout.isdisjoint(cells):
        return layout
    fitting = layouts(position, budget=budget, watch=watch)
    # A fatal click is split by the first cell that holds a mine, so that no layout is counted twice.
    cases = [([cell], cells[:place]) for place, cell in enumerate(cells)] if fatal else [([], cells)]
    counts = [int(fitting.chance(*case) * fitting.count) for case in cases]
    if not any(counts):
        return layout  # a chord whose cells cannot all be safe is no guess
    ticket = random.Random(seed).randrange(sum(counts))
    return fitting.given(*cases[bisect_right(list(accumulate(counts)), ticket)]).sample(1, seed)[0]
