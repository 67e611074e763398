"""Why cells are forced, or why a position is impossible."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, takewhile
from typing import Any

from cspmine.analysis.analyze import apply_flags
from cspmine.analysis.conflicts import all_conflicts
from cspmine.analysis.forced import backbone_of
from cspmine.analysis.memo import Memo
from cspmine.analysis.model_conflicts import model_conflict
from cspmine.analysis.results import Conflict, Status, Step
from cspmine.analysis.subjects import as_subject
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import InputError, Limit, LimitError
from cspmine.board.grid import Cell
from cspmine.board.position import Flags, Position, unopened_index
from cspmine.model.components import split
from cspmine.model.model import Model
from cspmine.model.propagation import UnsatisfiableError, Values
from cspmine.reasoning.board_narrator import BoardNarrator
from cspmine.reasoning.conflict_reasons import with_reason
from cspmine.reasoning.json_output import explanation_record
from cspmine.reasoning.model_narrator import ModelNarrator
from cspmine.reasoning.narrator import Narrator
from cspmine.reasoning.reasoner import Reasoner
from cspmine.reasoning.repairs import with_repairs
from cspmine.reasoning.rival_layouts import rival_solutions
from cspmine.reasoning.routes import find_route, follow_route
from cspmine.reasoning.rules import Deduction
from cspmine.solvers.backbone import Backbone, find_backbone


@dataclass(frozen=True)
class Explanation:
    """Steps, each of which may rely on the flags of `position` and on the steps before it.

    If just the next step was asked for, and it begins a pattern, `sequel` holds the steps that finish the pattern.
    If `cell` was asked about and is not forced, `layouts` holds one layout in which it is a mine and one in which it
    is safe. An impossible position has `conflicts`, smallest first, and no steps.
    For a model, `position` is the model, its labels stand for clues, and its true variables for mines.
    """

    position: Position | Model = field(repr=False)
    status: Status
    steps: tuple[Step, ...] = ()
    cell: Cell | None = None
    layouts: tuple[frozenset[Cell], frozenset[Cell]] | None = None
    conflicts: tuple[Conflict, ...] = ()
    limit: Limit | None = None
    sequel: tuple[Step, ...] = ()

    @property
    def conflict(self) -> Conflict | None:
        return self.conflicts[0] if self.conflicts else None

    def to_dict(self) -> dict[str, Any]:
        """What `cspmine explain --json` prints."""
        return explanation_record(self)

    def _repr_svg_(self) -> str | None:
        from cspmine.render.notebook import explanation_svg

        return None if isinstance(self.position, Model) else explanation_svg(self)


def explain(
    position: Position | Model,
    cell: Hashable | None = None,
    *,
    all: bool = False,
    flags: Flags = "trust",
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> Explanation:
    """The easiest next step; or a short chain of steps to `cell`; or, with `all`, steps to every forced cell.

    A flag on `cell` is lifted, since it is the thing in question. A limit or a contradiction raises nothing.
    A `Model` is explained by its labels, and `cell` is then one of its variables.

    >>> step = explain(Position.from_rows(["????", "1221"])).steps[0]
    >>> step.pattern, step.mined, step.sum
    ('1-2-2-1', ((0, 2),), Sum(clues=((1, 0, -1), (1, 1, 1)), total=0))
    """
    return explanation_of(position, Meter(budget, watch), Memo(), cell=cell, all=all, flags=flags)


def explanation_of(
    position: Position | Model, meter: Meter, memo: Memo, *, cell: Any, all: bool, flags: Flags
) -> Explanation:
    if cell is not None and all:
        raise InputError("ask about one cell or about all of them, not both")
    if isinstance(position, Model):
        return _of_model(position, cell, all, meter)
    position = apply_flags(position, flags)
    target = None if cell is None else unopened_index(position, cell)
    if target is not None:
        position = position.with_cells({position.grid.cell(target): "?"})
    try:
        backbone = backbone_of(position, meter, memo)
    except UnsatisfiableError:
        return _impossible(position, meter)
    return _possible(BoardNarrator(position), backbone, target, all, meter)


def first_moves(
    position: Position,
    safe: frozenset[Cell],
    mined: frozenset[Cell],
    meter: Meter,
    then_rest: bool = True,
    unseen: frozenset[Cell] = frozenset(),
) -> Iterator[Step]:
    """The way to a safe cell that is not `unseen`, if any, and then the other forced cells. It just ends at a limit."""
    forced = {position.grid.index(cell): cell in mined for cell in safe | mined}
    with suppress(LimitError):
        steps = _steps_to(
            set(map(position.grid.index, safe - unseen)), BoardNarrator(position), forced, meter, then_rest
        )
        yield from takewhile(lambda step: safe.issuperset(step.safe) and mined.issuperset(step.mined), steps)


def _of_model(model: Model, variable: Any, all: bool, meter: Meter) -> Explanation:
    subject = as_subject(model)
    target = None if variable is None else subject.number(variable)
    narrator = ModelNarrator(model)
    try:
        backbone = find_backbone(split(narrator.model), meter)
    except UnsatisfiableError:
        conflict = model_conflict(model, meter)
        return Explanation(model, "contradiction", conflicts=(conflict,), limit=conflict.limit)
    return _possible(narrator, backbone, target, all, meter)


def _possible(narrator: Narrator, backbone: Backbone, target: int | None, all: bool, meter: Meter) -> Explanation:
    if target is not None and target not in backbone.values:
        return _not_forced(narrator, target, backbone, meter)
    if target is None:
        reasoner = Reasoner(narrator.model, backbone.values, meter, narrator)
        steps = _described(reasoner.easiest_first(one_pattern=not all), reasoner, narrator)
    else:
        steps = _steps_to({target}, narrator, backbone.values, meter, then_rest=False)
    found: list[Step] = []
    limit = backbone.limit
    try:
        found.extend(steps)
    except LimitError as error:
        limit = error.limit
    asked = 1 if target is None and not all else len(found)
    cell = None if target is None else narrator.name(target)
    status: Status = "undecided" if limit else "ok"
    return Explanation(narrator.subject, status, tuple(found[:asked]), cell, limit=limit, sequel=tuple(found[asked:]))


def _steps_to(targets: set[int], narrator: Narrator, forced: Values, meter: Meter, then_rest: bool) -> Iterator[Step]:
    reasoner = Reasoner(narrator.model, forced, meter, narrator)
    route = find_route(Reasoner(narrator.model, forced, meter), targets) if targets else []
    deductions = chain(follow_route(reasoner, route), reasoner.easiest_first() if then_rest else ())
    yield from _described(deductions, reasoner, narrator)


def _described(deductions: Iterator[Deduction], reasoner: Reasoner, narrator: Narrator) -> Iterator[Step]:
    for deduction in deductions:
        reasoner.meter.report("Explaining", len(reasoner.knowledge.values) / max(len(reasoner.forced), 1))
        yield narrator.describe(reasoner.knowledge, deduction)


def _not_forced(narrator: Narrator, target: int, backbone: Backbone, meter: Meter) -> Explanation:
    undecided = Explanation(narrator.subject, "undecided", cell=narrator.name(target), limit=backbone.limit)
    try:
        rivals = rival_solutions(narrator.model, target, partial(narrator.distance, target), meter)
    except LimitError as error:
        return replace(undecided, limit=error.limit)
    if rivals is None:
        return undecided
    mined, safe = map(narrator.layout, rivals)
    return replace(undecided, status="ok", layouts=(mined, safe), limit=None)


def _impossible(position: Position, meter: Meter) -> Explanation:
    found, limit = all_conflicts(position, meter)
    conflicts = [with_reason(position, conflict) for conflict in found]
    try:
        for number, repaired in enumerate(() if limit else with_repairs(position, tuple(conflicts), meter)):
            conflicts[number] = repaired
    except LimitError as error:
        limit = error.limit
    limit = limit or next(filter(None, (conflict.limit for conflict in conflicts)), None)
    return Explanation(position, "contradiction", conflicts=tuple(conflicts), limit=limit)
