"""Exact probabilities."""

import math
from typing import Any, overload

from cspmine.analysis.memo import Memo
from cspmine.analysis.model_chances import ModelProbabilities, model_probabilities
from cspmine.analysis.probabilities import Probabilities
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import ContradictionError, InputError
from cspmine.board.position import Position, require_position
from cspmine.counting.exact import ExactCount
from cspmine.counting.shares import shares_by_cell
from cspmine.model.model import Model
from cspmine.model.propagation import UnsatisfiableError
from cspmine.model.reduction import reduced


@overload
def probabilities(position: Position, *, budget: Budget = ..., watch: Watch | None = ...) -> Probabilities: ...
@overload
def probabilities(position: Model, *, budget: Budget = ..., watch: Watch | None = ...) -> ModelProbabilities: ...
def probabilities(
    position: Position | Model, *, budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None
) -> Probabilities | ModelProbabilities:
    """Each covered cell's exact chance of a mine, every whole layout counting once. It needs the mine total.

    Given a model, which needs no total, it is each variable's chance of being true.
    Raises `LimitError` rather than estimate, and `ContradictionError` if no layout fits.

    >>> chances = probabilities(Position.from_rows(["001??", "012??", "01???"], mines=3))
    >>> chances[0, 3], chances.layouts
    (Fraction(1, 2), 6)
    """
    if isinstance(position, Model):
        return model_probabilities(position, Meter(budget, watch))
    return probabilities_of(position, Meter(budget, watch), Memo())


class Count:
    """An exact count that can be stopped and resumed: after a `LimitError`, `run` goes on from where it stopped."""

    def __init__(self, position: Position) -> None:
        self.position = require_total(position)
        self._memo = Memo(math.inf)

    def run(self, *, budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None) -> Probabilities:
        """What `probabilities` returns. Each call gets the whole of its `budget` afresh."""
        return probabilities_of(self.position, Meter(budget, watch), self._memo, resume=True)

    def __getstate__(self) -> dict[str, Any]:
        return {"position": self.position}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Count.__init__(self, state["position"])


def probabilities_of(position: Position, meter: Meter, memo: Memo, *, resume: bool = False) -> Probabilities:
    try:
        marks, parts, rest = reduced(require_total(position), memo)
        key = "chances", rest, meter.budget.work, meter.budget.memory, resume
        found = memo.get(key)
        if found is None:
            layouts, boxes, interior = ExactCount(parts, memo.tasks(position, resume)).finish(meter)
            if not layouts.times:
                raise UnsatisfiableError
            by_cell = shares_by_cell(parts, boxes)
            size = 3 * len(marks) + (len(by_cell) + 5) * (120 + interior[1].bit_length() // 7)
            memo.keep(key, (by_cell, interior, layouts), size)
        else:
            by_cell, interior, layouts = found
            meter.check()
    except UnsatisfiableError:
        from cspmine.analysis.conflicts import one_conflict  # loads a solver, which counting does not need

        raise ContradictionError(one_conflict(position, meter)) from None
    return Probabilities(position, by_cell, interior, marks, layouts)


def require_total(position: Position) -> Position:
    if require_position(position).mines is None:
        raise InputError("probabilities need the mine total: give it with --mines, or mines= in the library")
    return position
