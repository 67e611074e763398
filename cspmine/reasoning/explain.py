"""Why cells are forced, or why a position is impossible."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice, takewhile
from typing import Any

from cspmine.analysis.analyze import apply_flags
from cspmine.analysis.conflicts import all_conflicts
from cspmine.analysis.forced import backbone_of
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import Conflict, Status, Step
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import InputError, Limit, LimitError
from cspmine.board.grid import Cell
from cspmine.board.position import Flags, Position, unopened_index
from cspmine.model.build import build_model
from cspmine.model.propagation import UnsatisfiableError, Values
from cspmine.reasoning.json_output import explanation_record
from cspmine.reasoning.narrator import Narrator
from cspmine.reasoning.reasoner import Reasoner
from cspmine.reasoning.repairs import with_repairs
from cspmine.reasoning.routes import find_route, follow_route
from cspmine.solvers.backbone import Backbone
from cspmine.solvers.solve import find_solution


@dataclass(frozen=True)
class Explanation:
    """Steps, each of which may rely on the flags of `position` and on the steps before it.

    If `cell` was asked about and is not forced, `layouts` holds one layout in which it is a mine and one in which it
    is safe. An impossible position has `conflicts`, smallest first, and no steps.
    """

    position: Position = field(repr=False)
    status: Status
    steps: tuple[Step, ...] = ()
    cell: Cell | None = None
    layouts: tuple[frozenset[Cell], frozenset[Cell]] | None = None
    conflicts: tuple[Conflict, ...] = ()
    limit: Limit | None = None

    @property
    def conflict(self) -> Conflict | None:
        return self.conflicts[0] if self.conflicts else None

    def to_dict(self) -> dict[str, Any]:
        """What `cspmine explain --json` prints."""
        return explanation_record(self)

    def _repr_svg_(self) -> str:
        from cspmine.render.notebook import explanation_svg

        return explanation_svg(self)


def explain(
    position: Position,
    cell: Cell | str | None = None,
    *,
    all: bool = False,
    flags: Flags = "trust",
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> Explanation:
    """The easiest next step; or a short chain of steps to `cell`; or, with `all`, steps to every forced cell.

    A flag on `cell` is lifted, since it is the thing in question. A limit or a contradiction raises nothing.

    >>> step = explain(Position.from_rows(["????", "1221"])).steps[0]
    >>> step.pattern, step.mined, step.sum
    ('1-2-2-1', ((0, 2),), Sum(clues=((1, 0, -1), (1, 1, 1)), total=0))
    """
    return explanation_of(position, Meter(budget, watch), Memo(), cell=cell, all=all, flags=flags)


def explanation_of(
    position: Position, meter: Meter, memo: Memo, *, cell: Cell | str | None, all: bool, flags: Flags
) -> Explanation:
    position = apply_flags(position, flags)
    if cell is not None:
        if all:
            raise InputError("ask about one cell or about all of them, not both")
        cell = position.grid.cell(unopened_index(position, cell))
        position = position.with_cells({cell: "?"})
    try:
        backbone = backbone_of(position, meter, memo)
    except UnsatisfiableError:
        return _impossible(position, meter)
    if cell is not None:
        return _about_cell(position, cell, backbone, meter)
    found = _collected(position, islice(_steps(position, backbone.values, meter), None if all else 1))
    return _limited(found, backbone.limit) if backbone.limit and not found.limit else found


def first_moves(position: Position, safe: frozenset[Cell], mined: frozenset[Cell], meter: Meter) -> Iterator[Step]:
    """The way to a safe cell, if there is one, and then the other forced cells. It just ends at a limit."""
    forced = {position.grid.index(cell): cell in mined for cell in safe | mined}
    with suppress(LimitError):
        steps = _steps(position, forced, meter, set(map(position.grid.index, safe)))
        yield from takewhile(lambda step: safe.issuperset(step.safe) and mined.issuperset(step.mined), steps)


def _steps(
    position: Position, forced: Values, meter: Meter, targets: set[int] | None = None, then_rest: bool = True
) -> Iterator[Step]:
    model = build_model(position)
    narrator = Narrator(position)
    reasoner = Reasoner(model, forced, meter, narrator)
    route = find_route(Reasoner(model, forced, meter), targets) if targets else []
    for deduction in chain(follow_route(reasoner, route), reasoner.easiest_first() if then_rest else ()):
        meter.report("Explaining", len(reasoner.knowledge.values) / max(len(forced), 1))
        yield narrator.describe(reasoner.knowledge, deduction)


def _collected(position: Position, steps: Iterator[Step]) -> Explanation:
    found: list[Step] = []
    try:
        found.extend(steps)
    except LimitError as error:
        return Explanation(position, "undecided", tuple(found), limit=error.limit)
    return Explanation(position, "ok", tuple(found))


def _limited(explanation: Explanation, limit: Limit | None) -> Explanation:
    return replace(explanation, status="undecided", limit=limit)


def _about_cell(position: Position, cell: Cell, backbone: Backbone, meter: Meter) -> Explanation:
    index = position.grid.index(cell)
    if index in backbone.values:
        found = replace(_collected(position, _steps(position, backbone.values, meter, {index}, False)), cell=cell)
        return _limited(found, backbone.limit) if backbone.limit else found
    undecided = Explanation(position, "undecided", cell=cell, limit=backbone.limit)
    try:
        mined, safe = (find_solution(build_model(position), meter, {index: value}) for value in (True, False))
    except LimitError as error:
        return _limited(undecided, error.limit)
    if mined is None or safe is None:
        return undecided
    layouts = position.flags.union(map(position.grid.cell, mined)), position.flags.union(map(position.grid.cell, safe))
    return Explanation(position, "ok", cell=cell, layouts=layouts)


def _impossible(position: Position, meter: Meter) -> Explanation:
    conflicts, limit = all_conflicts(position, meter)
    try:
        for number, repaired in enumerate(() if limit else with_repairs(position, tuple(conflicts), meter)):
            conflicts[number] = repaired
    except LimitError as error:
        limit = error.limit
    return Explanation(position, "contradiction", conflicts=tuple(conflicts), limit=limit)
