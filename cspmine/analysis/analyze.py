"""All that `check` reports: forced cells first, then the count, then an estimate of what could not be counted."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

from cspmine.analysis.conflicts import one_conflict
from cspmine.analysis.contents import Contents, contents_given
from cspmine.analysis.exact_count import require_total, shares_by_cell
from cspmine.analysis.forced import as_cells
from cspmine.analysis.json_output import analysis_record
from cspmine.analysis.probabilities import Probabilities
from cspmine.analysis.results import Conflict, Status
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import ContradictionError, InputError, Limit, LimitError
from cspmine.base.frozen import FrozenDict
from cspmine.base.randomness import Seed, seed_text
from cspmine.board.grid import Cell
from cspmine.board.position import Flags, Position, require_position
from cspmine.counting.exact import ExactCount
from cspmine.counting.total import Shares
from cspmine.model.build import build_model
from cspmine.model.components import Split, split
from cspmine.model.propagation import UnsatisfiableError
from cspmine.solvers.backbone import Backbone, find_backbone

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
    return Analyst(position, flags).run(Meter(budget, watch), method, contents, seed)


def estimate(
    position: Position, *, seed: Seed = ESTIMATE_SEED, budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None
) -> Probabilities:
    """Estimated chances, each with a 95% `interval`. Forced cells are proved, not estimated.

    Raises `LimitError` if the estimate does not finish, and `ContradictionError` if no layout fits.
    """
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


class Analyst:
    """Analyses one position and keeps its work, so a second `run` goes on from where a limit stopped the first."""

    def __init__(self, position: Position, flags: Flags = "trust") -> None:
        self.position = apply_flags(position, flags)
        self._ignored_flags = position.flags if flags == "ignore" else None
        self._model = build_model(self.position)
        self._backbone = Backbone({}, frozenset(self._model.variables), "budget")  # no work is done yet
        self._count: ExactCount | None = None

    def decide(self, meter: Meter) -> Analysis:
        """The first stage alone: the forced cells, or the conflict."""
        try:
            if self._backbone.limit:
                self._backbone = find_backbone(split(self._model), meter)
        except UnsatisfiableError:
            return self._impossible(meter)
        return self._with_forced_cells(Analysis(self.position, "ok"))

    def run(
        self, meter: Meter, method: Method = "auto", contents: bool = False, seed: Seed = ESTIMATE_SEED
    ) -> Analysis:
        if method not in get_args(Method):
            raise InputError(f"the method must be 'auto', 'exact' or 'approx', not {method!r}")
        analysis = self.decide(meter)
        if analysis.conflict:
            return analysis
        analysis = replace(analysis, limit=None)
        try:
            analysis = self._with_chances(analysis, meter, method, seed_text(seed))
            if contents:
                analysis = replace(analysis, contents=contents_given(self.position, self._backbone, meter))
        except LimitError as error:
            analysis = replace(analysis, limit=error.limit)
        except UnsatisfiableError:
            return self._impossible(meter)
        return self._with_forced_cells(analysis)

    def _impossible(self, meter: Meter) -> Analysis:
        return Analysis(self.position, "contradiction", layouts=0, conflict=one_conflict(self.position, meter))

    def _with_chances(self, analysis: Analysis, meter: Meter, method: Method, seed: str) -> Analysis:
        count = self._count = self._count or ExactCount(split(self._model, self._backbone.values))
        parts = count.parts
        if method != "approx" or parts.total is None:
            try:
                return self._counted(analysis, parts, count.finish(meter, foresee=method != "exact"))
            except LimitError as error:
                if method == "exact" or parts.total is None or error.limit in ("time", "cancelled"):
                    raise
        from cspmine.counting.approximate import approximate  # NumPy is slow to import

        boxes, interior = approximate(parts, parts.total, count.tallies if method == "auto" else {}, seed, meter)
        chances = Probabilities(self.position, None, shares_by_cell(parts, boxes), interior)
        return replace(analysis, method="approx", probabilities=chances)

    def _counted(self, analysis: Analysis, parts: Split, shares: Shares) -> Analysis:
        """The count decides every cell again, by another road. That fills in for a solver that stopped at a limit."""
        backbone = self._backbone
        if not shares.layouts and backbone.limit:
            raise UnsatisfiableError
        by_cell = shares_by_cell(parts, shares.boxes) if shares.layouts else {}
        ratios = dict.fromkeys(parts.interior, shares.interior) | by_cell
        values = {cell: ratio[0] > 0 for cell, ratio in ratios.items() if ratio[0] in (0, ratio[1])}
        if not shares.layouts or not values.keys() <= backbone.values.keys() | backbone.undecided:
            raise RuntimeError("the solver and the counter disagree")
        self._backbone = Backbone(values, frozenset(), None)
        chances = (
            None if parts.total is None else Probabilities(self.position, shares.layouts, by_cell, shares.interior)
        )
        return replace(analysis, layouts=shares.layouts, method="exact", probabilities=chances)

    def _with_forced_cells(self, analysis: Analysis) -> Analysis:
        forced = as_cells(self.position, self._backbone)
        verdicts: dict[Cell, FlagVerdict] = {
            flag: "proved" if flag in forced.mined else "wrong" if flag in forced.safe else "unproved"
            for flag in sorted(self._ignored_flags or ())
        }
        limit = analysis.limit or forced.limit
        return replace(
            analysis,
            status="undecided" if limit else "ok",
            safe=forced.safe,
            mined=forced.mined,
            undecided=forced.undecided,
            flags=None if self._ignored_flags is None else FrozenDict(verdicts),
            limit=limit,
        )
