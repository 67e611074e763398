"""Why cells are forced, or why a position is impossible."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, takewhile
from typing import Any, Generic

from cspmine.analysis.conflicts import all_conflicts, with_flag_advice
from cspmine.analysis.flags import problem_of
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import Conflict, Status, Step
from cspmine.analysis.solving import backbone_of
from cspmine.analysis.thin import thin_count
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import InputError, Limit, LimitError
from cspmine.board.grid import Cell
from cspmine.board.position import Flags, Position, Subject
from cspmine.model.model import Model
from cspmine.model.problem import FlagVerdict, Problem
from cspmine.model.propagation import UnsatisfiableError, Values
from cspmine.reasoning.deduction.knowledge import Deduction, Knowledge
from cspmine.reasoning.deduction.likely_clues import clues_beside, likely_clues
from cspmine.reasoning.deduction.reasoner import Reasoner
from cspmine.reasoning.deduction.routes import find_route, find_simple_route, follow_route
from cspmine.reasoning.json_output import explanation_record
from cspmine.reasoning.repairs import with_repairs
from cspmine.reasoning.rival_layouts import rival_solutions
from cspmine.reasoning.wording.conflict_reasons import with_reason
from cspmine.reasoning.wording.narrator import Narrator
from cspmine.rules.classic import BoardProblem
from cspmine.rules.problems import board_problem
from cspmine.solvers.backbone import Backbone, all_forced


@dataclass(frozen=True)
class Explanation(Generic[Subject]):
    """Steps, each of which may rely on the flags of `position` and on the steps before it.

    If just the next step was asked for, and it begins a pattern, `sequel` holds the steps that finish the pattern.
    If `cell` was asked about and is not forced, `layouts` holds one layout in which it is a mine and one in which it
    is safe. An impossible position has `conflicts`, smallest first, and no steps.
    `flags` and `safe_if_flags` are as in `Analysis`, if the flags were checked.
    For a model, `position` is the model, its labels stand for clues, and its true variables for mines.
    """

    position: Subject = field(repr=False)
    status: Status
    steps: tuple[Step, ...] = ()
    cell: Cell | None = None
    layouts: tuple[frozenset[Cell], frozenset[Cell]] | None = None
    conflicts: tuple[Conflict, ...] = ()
    limit: Limit | None = None
    sequel: tuple[Step, ...] = ()
    flags: Mapping[Cell, FlagVerdict] | None = None
    safe_if_flags: frozenset[Cell] = frozenset()

    @property
    def conflict(self) -> Conflict | None:
        return self.conflicts[0] if self.conflicts else None

    def to_dict(self) -> dict[str, Any]:
        """What `cspmine explain --json` prints."""
        return explanation_record(self)

    def _repr_svg_(self: Explanation[Any]) -> str | None:
        from cspmine.render.notebook import explanation_svg

        return None if isinstance(self.position, Model) else explanation_svg(self)


def explain(
    position: Subject,
    cell: Hashable | None = None,
    *,
    all: bool = False,
    flags: Flags = "check",
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> Explanation[Subject]:
    """The easiest next step; or a short chain of steps to `cell`; or, with `all`, steps to every forced cell.

    A flag on `cell` is lifted, since it is the thing in question. A limit or a contradiction raises nothing.
    A `Model` is explained by its labels, and `cell` is then one of its variables.

    >>> step = explain(Position.from_rows(["????", "1221"])).steps[0]
    >>> step.pattern, step.mined, step.sum
    ('1-2-2-1', ((0, 2),), Sum(clues=((1, 0, -1), (1, 1, 1)), total=0))
    """
    return explanation_of(position, Meter(budget, watch), Memo(), cell=cell, all=all, flags=flags)


def explanation_of(
    subject: Subject, meter: Meter, memo: Memo, *, cell: Any, all: bool, flags: Flags
) -> Explanation[Subject]:
    if cell is not None and all:
        raise InputError("ask about one cell or about all of them, not both")
    asked: Position | Model = subject
    if cell is not None and isinstance(subject, Position):
        shown = board_problem(subject)
        asked = shown.lifting([shown.unopened(cell)]).stated
    problem = problem_of(asked, flags, meter, memo)
    target = None if cell is None else problem.number(cell)
    try:
        explanation = None if all or cell is not None else _at_a_glance(problem, meter, memo)
        explanation = explanation or _possible(problem, backbone_of(problem, meter, memo, "count"), target, all, meter)
    except UnsatisfiableError:
        explanation = _impossible(problem, meter)
    verdicts, safe_if_right, limit, _ = problem.flag_check
    if limit and explanation.status == "ok":
        explanation = replace(explanation, status="undecided", limit=limit)
    return replace(explanation, flags=verdicts, safe_if_flags=safe_if_right) if verdicts else explanation


def first_moves(problem: Problem, safe: Collection[Cell], mined: Collection[Cell], meter: Meter) -> Iterator[Step]:
    """The easiest way to a safe cell, if any, and then the other forced cells. It just ends at a limit."""
    targets = set(map(problem.number, safe))
    forced = dict.fromkeys(targets, False) | dict.fromkeys(map(problem.number, mined), True)
    with suppress(LimitError):
        steps = _steps_to(targets, problem, forced, meter, then_rest=True)
        yield from takewhile(lambda step: {*step.safe}.issubset(safe) and {*step.mined}.issubset(mined), steps)


def way_to_safety(
    problem: BoardProblem, safe: frozenset[Cell], mined: frozenset[Cell], meter: Meter, memo: Memo | None = None
) -> tuple[Step, ...]:
    """Steps up to the first that proves one of the safe cells, or none if a limit comes first.

    Given a `memo`, it tries a few likely clues first, which is far quicker and seldom longer.
    """
    is_plain = problem.stated.has_plain_clues and not problem.grid.graph
    with suppress(LimitError):
        nearby = _steps_nearby(problem, set(map(problem.number, safe)), meter, memo) if memo and is_plain else ()
        if nearby and safe.issuperset(nearby[-1].safe):  # at a limit, it may know more than was proved
            return nearby
    steps = []
    for step in first_moves(problem, safe, mined, meter):
        steps.append(step)
        if step.safe:
            return tuple(steps)
    return ()


def steps_within(problem: Problem, clues: Collection[int], cell: int, meter: Meter) -> tuple[Step, ...]:
    """Steps to a cell that these clues force, using no other and not the total."""
    model = Model(problem.model.variables, [each for each in problem.model.constraints if each.label in clues])
    return tuple(_steps_to({cell}, problem, all_forced(model, problem.is_variant, meter), meter, False, model))


def _steps_nearby(problem: BoardProblem, safe: set[int], meter: Meter, memo: Memo) -> tuple[Step, ...]:
    clues = likely_clues(problem, problem.reduced(memo), safe)
    route = find_simple_route(Reasoner(_knowing(problem, problem.model_of(clues)), {}, meter), safe) or []
    used = {clue for _, deduction in route for clue in deduction.clues}
    paired = [clue for _, deduction in route if len(deduction.clues) > 1 for clue in deduction.clues]
    model = problem.model_of(used | clues_beside(problem, clues_beside(problem, paired)))  # enough to name a pattern
    narrator = Narrator(problem)
    reasoner = Reasoner(_knowing(problem, model), {}, meter, narrator)
    return tuple([narrator.describe(reasoner.knowledge, deduction) for deduction in follow_route(reasoner, route)])


def _knowing(problem: Problem, model: Model | None = None) -> Knowledge:
    return Knowledge(model or problem.model, len(problem.cells) if problem.has_helpers else None, problem.is_variant)


def _at_a_glance(problem: Problem, meter: Meter, memo: Memo) -> Explanation[Any] | None:
    """The next step is nearly always one clue. It holds if any layout fits, which a quick count can tell."""
    if not isinstance(problem, BoardProblem):
        return None
    if (clue := problem.first_single_clue()) is None or not thin_count(problem, meter, memo):
        return None
    knowledge = Knowledge(problem.model_of([clue]))
    deduction = knowledge.by_count(clue)
    return deduction and Explanation(problem.stated, "ok", (Narrator(problem).describe(knowledge, deduction),))


def _possible(problem: Problem, backbone: Backbone, target: int | None, all: bool, meter: Meter) -> Explanation[Any]:
    if target is not None and target not in backbone.values:
        return _not_forced(problem, target, backbone, meter)
    if target is None:
        narrator = Narrator(problem)
        reasoner = Reasoner(_knowing(problem), backbone.values, meter, narrator)
        steps = _described(reasoner.easiest_first(one_pattern=not all), reasoner, narrator)
    else:
        steps = _steps_to({target}, problem, backbone.values, meter, then_rest=False)
    found: list[Step] = []
    limit = backbone.limit
    try:
        found.extend(steps)
    except LimitError as error:
        limit = error.limit
    asked = 1 if target is None and not all else len(found)
    cell = None if target is None else problem.name(target)
    status: Status = "undecided" if limit else "ok"
    return Explanation(problem.stated, status, tuple(found[:asked]), cell, limit=limit, sequel=tuple(found[asked:]))


def _steps_to(
    targets: set[int], problem: Problem, forced: Values, meter: Meter, then_rest: bool, model: Model | None = None
) -> Iterator[Step]:
    narrator = Narrator(problem)
    reasoner = Reasoner(_knowing(problem, model), forced, meter, narrator)
    route = find_route(Reasoner(_knowing(problem, model), forced, meter), targets) if targets else []
    deductions = chain(follow_route(reasoner, route), reasoner.easiest_first() if then_rest else ())
    yield from _described(deductions, reasoner, narrator)


def _described(deductions: Iterator[Deduction], reasoner: Reasoner, narrator: Narrator) -> Iterator[Step]:
    for deduction in deductions:
        reasoner.meter.report("Explaining", len(reasoner.knowledge.values) / max(len(reasoner.forced), 1))
        yield narrator.describe(reasoner.knowledge, deduction)


def _not_forced(problem: Problem, target: int, backbone: Backbone, meter: Meter) -> Explanation[Any]:
    undecided = Explanation(problem.stated, "undecided", cell=problem.name(target), limit=backbone.limit)
    try:
        rivals = rival_solutions(problem.model, target, partial(problem.distance, target), meter)
    except LimitError as error:
        return replace(undecided, limit=error.limit)
    if rivals is None:
        return undecided
    mined, safe = (frozenset(problem.named([*rival, *problem.flags])) for rival in rivals)
    return replace(undecided, status="ok", layouts=(mined, safe), limit=None)


def _impossible(problem: Problem, meter: Meter) -> Explanation[Any]:
    conflicts, limit = all_conflicts(problem, meter)
    if isinstance(problem, BoardProblem):
        conflicts = [with_flag_advice(problem, with_reason(problem, conflict)) for conflict in conflicts]
        try:
            has_repairs = not limit and problem.stated.has_plain_clues and not problem.grid.graph
            for number, repaired in enumerate(
                with_repairs(problem.stated, tuple(conflicts), meter) if has_repairs else ()
            ):
                conflicts[number] = repaired
        except LimitError as error:
            limit = error.limit
    limit = limit or next(filter(None, (conflict.limit for conflict in conflicts)), None)
    return Explanation(problem.stated, "contradiction", conflicts=tuple(conflicts), limit=limit)
