"""All that `check` reports: forced cells first, then the count, then an estimate of what could not be counted."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, NamedTuple, get_args

from cspmine.analysis.conflicts import one_conflict
from cspmine.analysis.contents import Contents, contents_given
from cspmine.analysis.cross_check import confirmed, count_apart
from cspmine.analysis.exact_count import require_total
from cspmine.analysis.flags import problem_of, verdicts_on
from cspmine.analysis.forced import as_cells
from cspmine.analysis.json_output import analysis_record
from cspmine.analysis.memo import Memo
from cspmine.analysis.probabilities import Probabilities
from cspmine.analysis.results import Conflict, Status
from cspmine.analysis.solving import solved, with_settled
from cspmine.analysis.thin import thin_count
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import ContradictionError, InputError, Limit, LimitError
from cspmine.base.randomness import Seed, seed_text
from cspmine.board.grid import Cell
from cspmine.board.position import Flags, Position, Subject
from cspmine.counting.exact.count import ExactCount
from cspmine.counting.exact.total import Shares
from cspmine.counting.shares import shares_by_cell
from cspmine.model.components import Split, split, split_again
from cspmine.model.marks import Reduced
from cspmine.model.problem import FlagVerdict, Problem
from cspmine.model.propagation import UnsatisfiableError
from cspmine.rules.classic import BoardProblem
from cspmine.solvers.backbone import Backbone

Method = Literal["auto", "exact", "approx"]

ESTIMATE_SEED = "cspmine"
_WHILE_CHEAP = 0.1  # of the work of a count, where no estimate can follow it and the forced cells would be waiting


@dataclass(frozen=True)
class Analysis(Generic[Subject]):
    """What is known of a position. `position` keeps only the flags that were taken as mines.

    `flags` judges each flag, if they were ignored, or checked and not all proved. `safe_if_flags` are then the further
    cells that are safe if the unproved ones are right.
    `limit` says what left part of the answer missing, if the `status` is "undecided".
    """

    position: Subject = field(repr=False)
    status: Status
    safe: frozenset[Cell] = frozenset()
    mined: frozenset[Cell] = frozenset()
    undecided: frozenset[Cell] = frozenset()
    layouts: int | None = field(default=None, repr=False)  # it can have more digits than Python will print
    method: Literal["exact", "approx"] | None = None
    probabilities: Probabilities[Subject] | None = None
    contents: Contents | None = None
    conflict: Conflict | None = None
    flags: Mapping[Cell, FlagVerdict] | None = None
    limit: Limit | None = None
    safe_if_flags: frozenset[Cell] = frozenset()

    def to_dict(self, *, fractions: bool = False) -> dict[str, Any]:
        """What `cspmine check --json` prints."""
        return analysis_record(self, fractions)

    def _repr_svg_(self: Analysis[Any]) -> str | None:
        from cspmine.render.notebook import analysis_svg

        return analysis_svg(self) if isinstance(self.position, Position) else None


def analyze(
    position: Subject,
    *,
    method: Method = "auto",
    flags: Flags = "check",
    contents: bool = False,
    seed: Seed = ESTIMATE_SEED,
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> Analysis[Subject]:
    """Forced cells, the number of layouts and, if the mine total is known, probabilities; or else the conflict.

    `auto` counts exactly wherever it can and estimates the rest. A limit or a contradiction raises nothing.

    >>> analysis = analyze(Position.from_rows(["001??", "012??", "01???"], mines=3))
    >>> analysis.status, set(analysis.safe), set(analysis.mined), analysis.layouts
    ('ok', {(2, 3)}, {(2, 2)}, 6)
    """
    meter, memo = Meter(budget, watch), Memo()
    problem = problem_of(position, flags, meter, memo)
    return analysis_of(problem, meter, memo, method=method, contents=contents, seed=seed)


def estimate(
    position: Subject,
    *,
    flags: Flags = "check",
    seed: Seed = ESTIMATE_SEED,
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> Probabilities[Subject]:
    """Estimated chances for a position or a model, each with a 95% `interval`. Forced cells are proved, not estimated.

    Raises `LimitError` if the estimate does not finish, and `ContradictionError` if no layout fits.
    """
    analysis = analyze(require_total(position), method="approx", flags=flags, seed=seed, budget=budget, watch=watch)
    if analysis.conflict:
        raise ContradictionError(analysis.conflict)
    if analysis.probabilities is None:
        raise LimitError(analysis.limit or "budget")
    return analysis.probabilities


def analysis_of(
    problem: Problem,
    meter: Meter,
    memo: Memo,
    *,
    method: Method = "auto",
    contents: bool = False,
    seed: Seed = ESTIMATE_SEED,
    resume: bool = False,
) -> Analysis[Any]:
    """With `resume`, counting that is done already is not charged again, so each call gets further than the last."""
    if method not in get_args(Method):
        raise InputError(f"the method must be 'auto', 'exact' or 'approx', not {method!r}")
    settings = _Settings(method, contents, seed_text(seed), meter.budget.work, meter.budget.memory, resume)
    kept: tuple[_Settings, Analysis] | None = memo.get(("analysis", problem.key))
    is_known = kept and kept[0] == settings and not meter.is_stopped
    analysis = kept[1] if kept and is_known else _fresh(problem, meter, memo, settings)
    if analysis.status == "ok" and (kept is None or kept[1].method != "exact" or analysis.method == "exact"):
        memo.keep(("analysis", problem.key), (settings, analysis), (400 if contents else 200) * len(problem.codes))
    return _with_flags(analysis, problem)


def analysis_so_far(problem: Problem, meter: Meter, memo: Memo) -> Analysis[Any]:
    """The last finished analysis, whatever its settings, or else the first stage alone: forced cells or a conflict."""
    if kept := memo.get(("analysis", problem.key)):
        return _with_flags(kept[1], problem)
    try:
        rest, backbone = solved(problem, meter, memo, "both")
        return _with_flags(_result(problem, rest.marks, backbone), problem)
    except UnsatisfiableError:
        return _with_flags(_impossible(problem, meter), problem)


class _Settings(NamedTuple):
    method: Method
    contents: bool
    seed: str
    work: float
    memory: int
    resume: bool


def _fresh(problem: Problem, meter: Meter, memo: Memo, settings: _Settings) -> Analysis:
    found: dict[str, Any] = {}
    try:
        rest, backbone = solved(problem, meter, memo, "both")
        try:
            if not problem.has_helpers:
                backbone, found = _with_chances(problem, rest, backbone, meter, memo, settings)
            if settings.contents:
                found["contents"] = contents_given(problem, with_settled(rest.marks, backbone), meter)
        except LimitError as error:
            found["limit"] = error.limit
    except UnsatisfiableError:
        return _impossible(problem, meter)
    return _result(problem, rest.marks, backbone, **found)


def _with_chances(
    problem: Problem, rest: Reduced, backbone: Backbone, meter: Meter, memo: Memo, settings: _Settings
) -> tuple[Backbone, dict[str, Any]]:
    marks, parts, method = rest.marks, rest.parts, settings.method
    tasks = memo.tasks(problem.key, settings.resume)
    if problem.is_variant or not (isinstance(problem, BoardProblem) or problem.model.has_ranges_only):
        if method == "approx":
            raise InputError("chances under these rules cannot be estimated: they are counted exactly, or not given")
        meter = meter if method == "exact" else meter.share(_WHILE_CHEAP)
        parts = split(problem.model) if problem.is_variant else parts
        # Forecasts are made for clues, and under rules are far too gloomy to go by.
        return _counted(problem, marks, backbone, *count_apart(parts, backbone, meter, tasks, foresee=False))
    if method != "approx" or not problem.has_chances:
        if shares := thin_count(problem, meter, memo):
            return _counted(problem, marks, backbone, parts, shares)
        try:
            return _counted(problem, marks, backbone, *count_apart(parts, backbone, meter, tasks, method != "exact"))
        except LimitError as error:
            if method == "exact" or not problem.has_chances or error.limit in ("time", "cancelled"):
                raise
    from cspmine.counting.estimates.approximate import approximate  # NumPy is slow to import

    parts = split_again(parts, backbone.values)
    count = ExactCount(parts, tasks)
    if method == "auto":
        with suppress(LimitError):  # what can be counted is, from memory for the most part
            count.finish(meter, foresee=True)
    boxes, interior = approximate(parts, parts.total, count.tallies, settings.seed, meter)
    chances = Probabilities(problem.stated, shares_by_cell(parts, boxes), interior, marks)
    return backbone, {"method": "approx", "probabilities": chances}


def _counted(
    problem: Problem, marks: bytes, backbone: Backbone, parts: Split, shares: Shares
) -> tuple[Backbone, dict[str, Any]]:
    by_cell, values = confirmed(backbone, parts, shares)
    found: dict[str, Any] = {"layouts": shares.layouts, "method": "exact"}
    if problem.has_chances:
        found["probabilities"] = Probabilities(problem.stated, by_cell, shares.interior, marks, shares.factored)
    return Backbone(values, frozenset(), None), found


def _result(problem: Problem, marks: bytes, backbone: Backbone, limit: Limit | None = None, **found: Any) -> Analysis:
    forced = as_cells(problem, marks, backbone)
    limit = limit or backbone.limit
    status: Status = "undecided" if limit else "ok"
    return Analysis(problem.stated, status, forced.safe, forced.mined, forced.undecided, limit=limit, **found)


def _impossible(problem: Problem, meter: Meter) -> Analysis:
    conflict = one_conflict(problem, meter)
    return Analysis(problem.stated, "contradiction", layouts=0, conflict=conflict, limit=conflict.limit)


def _with_flags(analysis: Analysis, problem: Problem) -> Analysis:
    verdicts, safe_if_right, limit, ignored = problem.flag_check
    if ignored and not analysis.conflict:
        return replace(analysis, flags=verdicts_on(sorted(ignored), analysis.safe, analysis.mined))
    if limit and analysis.status == "ok":
        analysis = replace(analysis, status="undecided", limit=limit)
    return replace(analysis, flags=verdicts, safe_if_flags=safe_if_right - analysis.safe) if verdicts else analysis
