"""The solver's stage of an analysis, remembered from one call to the next."""

from typing import Literal

from cspmine.analysis.cross_check import certain_values
from cspmine.analysis.memo import Memo
from cspmine.analysis.thin import thin_count
from cspmine.base.budget import Meter
from cspmine.model.components import Split
from cspmine.model.marks import SETTLED_MINE, SETTLED_SAFE, Reduced, marked
from cspmine.model.problem import Problem
from cspmine.solvers.backbone import Backbone, are_forced, find_backbone, puzzle_backbone

Finder = Literal["solver", "count", "both"]
"""What finds the forced cells of a thin problem: the solver, a quick count, or that count with the solver's proof."""


def solved(problem: Problem, meter: Meter, memo: Memo, by: Finder = "solver") -> tuple[Reduced, Backbone]:
    """What single clues settle, and what the solver finds among the other cells. A variant is not split for this.

    Raises `UnsatisfiableError` if no layout fits.
    """
    rest = Reduced(problem.codes, Split({}, [], (), None), problem.key) if problem.is_variant else problem.reduced(memo)
    key = "backbone", rest.key, meter.budget.work
    backbone: Backbone | None = None if meter.is_stopped else memo.get(key)
    if backbone is None:
        if by != "solver" and (shares := thin_count(problem, meter, memo)):
            backbone = Backbone(certain_values(rest.parts, shares), frozenset(), None)
            if by == "count":
                return rest, backbone
        if problem.is_variant:
            backbone = puzzle_backbone(problem.model, meter, memo)
        elif backbone is None or not are_forced(rest.parts, backbone.values, meter, memo):
            backbone = find_backbone(rest.parts, meter, memo)
        if not meter.is_stopped:
            memo.keep(key, backbone, 2 * len(rest.marks) + 100 * (5 + len(backbone.values) + len(backbone.undecided)))
    return rest, backbone


def backbone_of(problem: Problem, meter: Meter, memo: Memo, by: Finder = "solver") -> Backbone:
    """Every forced variable."""
    rest, backbone = solved(problem, meter, memo, by)
    return with_settled(rest.marks, backbone)


def with_settled(marks: bytes, backbone: Backbone) -> Backbone:
    return Backbone(settled_by(marks) | backbone.values, backbone.undecided, backbone.limit)


def settled_by(marks: bytes) -> dict[int, bool]:
    return dict.fromkeys(marked(marks, SETTLED_SAFE), False) | dict.fromkeys(marked(marks, SETTLED_MINE), True)
