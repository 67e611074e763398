"""Exact probabilities."""

import math
from dataclasses import replace
from typing import Any

from cspmine.analysis.conflicts import one_conflict
from cspmine.analysis.flags import problem_of
from cspmine.analysis.memo import Memo
from cspmine.analysis.probabilities import Probabilities
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import ContradictionError, InputError, LimitError
from cspmine.board.position import Flags, Position, Subject, require_whole
from cspmine.counting.exact.count import ExactCount
from cspmine.counting.shares import shares_by_cell
from cspmine.model.problem import Problem
from cspmine.model.propagation import UnsatisfiableError
from cspmine.rules.problems import as_problem


def probabilities(
    position: Subject, *, flags: Flags = "check", budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None
) -> Probabilities[Subject]:
    """Each covered cell's exact chance of a mine, every whole layout counting once. It needs the mine total.

    Given a model, which needs no total, it is each variable's chance of being true.
    Raises `LimitError` rather than estimate, and `ContradictionError` if no layout fits.

    >>> chances = probabilities(Position.from_rows(["001??", "012??", "01???"], mines=3))
    >>> chances[0, 3], chances.layouts
    (Fraction(1, 2), 6)
    """
    return probabilities_of(position, flags, Meter(budget, watch), Memo())


class Count:
    """An exact count that can be stopped and resumed: after a `LimitError`, `run` goes on from where it stopped."""

    def __init__(self, position: Position, *, flags: Flags = "check") -> None:
        as_problem(position)
        self.position, self._flags = require_total(position), flags
        self._memo = Memo(math.inf)

    def run(self, *, budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None) -> Probabilities:
        """What `probabilities` returns. Each call gets the whole of its `budget` afresh."""
        return probabilities_of(self.position, self._flags, Meter(budget, watch), self._memo, resume=True)

    def __getstate__(self) -> dict[str, Any]:
        return {"position": self.position, "flags": self._flags}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Count.__init__(self, state["position"], flags=state.get("flags", "trust"))


def probabilities_of(
    subject: Subject, flags: Flags, meter: Meter, memo: Memo, resume: bool = False
) -> Probabilities[Subject]:
    """Checked flags rule out no layout, so the one count without them both proves them and gives the chances."""
    unflagged: list[Probabilities[Any]] = []

    def are_mines(bare: Problem, cells: list[int], meter: Meter, memo: Memo) -> bool:
        try:
            unflagged.append(_counted(bare, meter, memo, resume))
        except LimitError:  # the solver may yet prove the flags, and they make the count shorter
            if resume:
                raise
            return False
        return unflagged[0].are_mines(cells)

    problem = problem_of(require_total(subject), flags, meter, memo, quick_proof=are_mines)
    check = problem.flag_check
    if check.limit:
        raise LimitError(check.limit)
    try:
        if unflagged and not check.verdicts:
            return replace(unflagged[0], position=problem.stated)
        return _counted(problem, meter, memo, resume)
    except UnsatisfiableError:
        raise ContradictionError(one_conflict(problem, meter)) from None


def _counted(problem: Problem, meter: Meter, memo: Memo, resume: bool) -> Probabilities[Any]:
    marks, parts, rest = problem.reduced(memo)
    key = "chances", rest, meter.budget.work, meter.budget.memory, resume
    found = memo.get(key)
    if found is None:
        layouts, boxes, interior = ExactCount(parts, memo.tasks(problem.key, resume)).finish(meter)
        if not layouts.times:
            raise UnsatisfiableError
        by_cell = shares_by_cell(parts, boxes)
        size = 3 * len(marks) + (len(by_cell) + 5) * (120 + interior[1].bit_length() // 7)
        memo.keep(key, (by_cell, interior, layouts), size)
    else:
        by_cell, interior, layouts = found
        meter.check()
    return Probabilities(problem.stated, by_cell, interior, marks, layouts)


def require_total(subject: Subject) -> Subject:
    if isinstance(subject, Position) and require_whole(subject, "a chance").mines is None:
        raise InputError("probabilities need the mine total: give it with --mines, or mines= in the library")
    return subject
