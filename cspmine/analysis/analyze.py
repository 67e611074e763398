"""All that `check` reports: forced cells first, then the count, then an estimate of what could not be counted."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, get_args, overload

from cspmine.analysis.conflicts import one_conflict
from cspmine.analysis.contents import Contents, contents_given
from cspmine.analysis.cross_check import confirmed, count_apart
from cspmine.analysis.exact_count import require_total
from cspmine.analysis.forced import as_cells, solved, with_settled
from cspmine.analysis.given import Given, with_given
from cspmine.analysis.json_output import analysis_record
from cspmine.analysis.memo import Memo
from cspmine.analysis.model_chances import ModelProbabilities, model_probabilities
from cspmine.analysis.probabilities import Probabilities
from cspmine.analysis.results import Conflict, Status
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import ContradictionError, InputError, Limit, LimitError
from cspmine.base.frozen import FrozenDict
from cspmine.base.randomness import Seed, seed_text
from cspmine.board.grid import Cell
from cspmine.board.position import Flags, Position, require_position
from cspmine.counting.exact import ExactCount
from cspmine.counting.shares import shares_by_cell
from cspmine.counting.total import Shares
from cspmine.model.components import Split, split_again
from cspmine.model.model import Model
from cspmine.model.propagation import UnsatisfiableError
from cspmine.model.reduction import Reduced
from cspmine.solvers.backbone import Backbone

Method = Literal["auto", "exact", "approx"]
FlagVerdict = Literal["proved", "unproved", "wrong"]

ESTIMATE_SEED = "cspmine"


@dataclass(frozen=True)
class Analysis:
    """What is known of a position. If flags were ignored, `position` has none, and `flags` judges each of them.

    `limit` says what left part of the answer missing, if the `status` is "undecided".
    """

    position: Position = field(repr=False)
    status: Status
    safe: frozenset[Cell] = frozenset()
    mined: frozenset[Cell] = frozenset()
    undecided: frozenset[Cell] = frozenset()
    layouts: int | None = field(default=None, repr=False)  # it can have more digits than Python will print
    method: Literal["exact", "approx"] | None = None
    probabilities: Probabilities | None = None
    contents: Contents | None = None
    conflict: Conflict | None = None
    flags: Mapping[Cell, FlagVerdict] | None = None
    limit: Limit | None = None

    def to_dict(self, *, fractions: bool = False) -> dict[str, Any]:
        """What `cspmine check --json` prints."""
        return analysis_record(self, fractions)

    def _repr_svg_(self) -> str:
        from cspmine.render.notebook import analysis_svg

        return analysis_svg(self)


def analyze(
    position: Position,
    *,
    method: Method = "auto",
    flags: Flags = "trust",
    contents: bool = False,
    seed: Seed = ESTIMATE_SEED,
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> Analysis:
    """Forced cells, the number of layouts and, if the mine total is known, probabilities; or else the conflict.

    `auto` counts exactly wherever it can and estimates the rest. A limit or a contradiction raises nothing.

    >>> analysis = analyze(Position.from_rows(["001??", "012??", "01???"], mines=3))
    >>> analysis.status, set(analysis.safe), set(analysis.mined), analysis.layouts
    ('ok', {(2, 3)}, {(2, 2)}, 6)
    """
    return analysis_of(position, Meter(budget, watch), Memo(), method=method, flags=flags, contents=contents, seed=seed)


@overload
def estimate(
    position: Position, *, seed: Seed = ..., budget: Budget = ..., watch: Watch | None = ...
) -> Probabilities: ...
@overload
def estimate(
    position: Model, *, seed: Seed = ..., budget: Budget = ..., watch: Watch | None = ...
) -> ModelProbabilities: ...
def estimate(
    position: Position | Model,
    *,
    seed: Seed = ESTIMATE_SEED,
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> Probabilities | ModelProbabilities:
    """Estimated chances for a position or a model, each with a 95% `interval`. Forced cells are proved, not estimated.

    Raises `LimitError` if the estimate does not finish, and `ContradictionError` if no layout fits.
    """
    if isinstance(position, Model):
        return model_probabilities(position, Meter(budget, watch), seed_text(seed))
    analysis = analyze(require_total(position), method="approx", seed=seed, budget=budget, watch=watch)
    if analysis.conflict:
        raise ContradictionError(analysis.conflict)
    if analysis.probabilities is None:
        raise LimitError(analysis.limit or "budget")
    return analysis.probabilities


def apply_flags(position: Position, flags: Flags) -> Position:
    if flags not in get_args(Flags):
        raise InputError(f"flags must be 'trust' or 'ignore', not {flags!r}")
    return require_position(position).without_flags() if flags == "ignore" else require_position(position)


def analysis_of(
    position: Position,
    meter: Meter,
    memo: Memo,
    *,
    method: Method = "auto",
    flags: Flags = "trust",
    contents: bool = False,
    seed: Seed = ESTIMATE_SEED,
    resume: bool = False,
    given: Given | None = None,
) -> Analysis:
    """With `resume`, counting that is done already is not charged again, so each call gets further than the last."""
    seen = with_given(apply_flags(position, flags), given) if given else apply_flags(position, flags)
    if method not in get_args(Method):
        raise InputError(f"the method must be 'auto', 'exact' or 'approx', not {method!r}")
    settings = _Settings(method, contents, seed_text(seed), meter.budget.work, meter.budget.memory, resume)
    kept: tuple[_Settings, Analysis] | None = memo.get(("analysis", seen))
    analysis = kept[1] if kept and kept[0] == settings and not meter.is_stopped else _fresh(seen, meter, memo, settings)
    if analysis.status == "ok" and (kept is None or kept[1].method != "exact" or analysis.method == "exact"):
        memo.keep(("analysis", seen), (settings, analysis), (400 if contents else 200) * seen.grid.size)
    if flags == "ignore" and not analysis.conflict:
        return _with_verdicts(analysis, position.flags.difference(given or ()))
    return analysis


def best_analysis(position: Position, memo: Memo) -> Analysis | None:
    """The last finished analysis, whatever its settings. An estimate never takes the place of a count."""
    analysis: Analysis | None = (memo.get(("analysis", position)) or (None, None))[1]
    return analysis


def uncounted_analysis(position: Position, meter: Meter, memo: Memo) -> Analysis:
    """The first stage alone: the forced cells, or the conflict."""
    try:
        rest, backbone = solved(position, meter, memo)
        return _result(position, rest.marks, backbone)
    except UnsatisfiableError:
        return _impossible(position, meter)


class _Settings(NamedTuple):
    method: Method
    contents: bool
    seed: str
    work: float
    memory: int
    resume: bool


def _fresh(position: Position, meter: Meter, memo: Memo, settings: _Settings) -> Analysis:
    found: dict[str, Any] = {}
    try:
        rest, backbone = solved(position, meter, memo)
        try:
            backbone, found = _with_chances(position, rest, backbone, meter, memo, settings)
            if settings.contents:
                found["contents"] = contents_given(position, with_settled(rest.marks, backbone), meter)
        except LimitError as error:
            found["limit"] = error.limit
    except UnsatisfiableError:
        return _impossible(position, meter)
    return _result(position, rest.marks, backbone, **found)


def _with_chances(
    position: Position, rest: Reduced, backbone: Backbone, meter: Meter, memo: Memo, settings: _Settings
) -> tuple[Backbone, dict[str, Any]]:
    marks, parts, method = rest.marks, rest.parts, settings.method
    tasks = memo.tasks(position, settings.resume)
    if method != "approx" or parts.total is None:
        try:
            return _counted(position, marks, backbone, *count_apart(parts, backbone, meter, tasks, method != "exact"))
        except LimitError as error:
            if method == "exact" or parts.total is None or error.limit in ("time", "cancelled"):
                raise
    from cspmine.counting.approximate import approximate  # NumPy is slow to import

    parts = split_again(parts, backbone.values)
    count = ExactCount(parts, tasks)
    if method == "auto":
        with suppress(LimitError):  # what can be counted is, from memory for the most part
            count.finish(meter, foresee=True)
    assert parts.total is not None
    boxes, interior = approximate(parts, parts.total, count.tallies, settings.seed, meter)
    chances = Probabilities(position, shares_by_cell(parts, boxes), interior, marks)
    return backbone, {"method": "approx", "probabilities": chances}


def _counted(
    position: Position, marks: bytes, backbone: Backbone, parts: Split, shares: Shares
) -> tuple[Backbone, dict[str, Any]]:
    by_cell, values = confirmed(backbone, parts, shares)
    chances = None if parts.total is None else Probabilities(position, by_cell, shares.interior, marks, shares.factored)
    return Backbone(values, frozenset(), None), {"layouts": shares.layouts, "method": "exact", "probabilities": chances}


def _result(position: Position, marks: bytes, backbone: Backbone, limit: Limit | None = None, **found: Any) -> Analysis:
    forced = as_cells(position, marks, backbone)
    limit = limit or forced.limit
    status: Status = "undecided" if limit else "ok"
    return Analysis(position, status, forced.safe, forced.mined, forced.undecided, limit=limit, **found)


def _impossible(position: Position, meter: Meter) -> Analysis:
    conflict = one_conflict(position, meter)
    return Analysis(position, "contradiction", layouts=0, conflict=conflict, limit=conflict.limit)


def _with_verdicts(analysis: Analysis, flags: frozenset[Cell]) -> Analysis:
    verdicts: dict[Cell, FlagVerdict] = {
        flag: "proved" if flag in analysis.mined else "wrong" if flag in analysis.safe else "unproved"
        for flag in sorted(flags)
    }
    return replace(analysis, flags=FrozenDict(verdicts))
