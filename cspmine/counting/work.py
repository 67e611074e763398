"""Work that can stop at a limit and go on later.

A count is a generator that announces each cost before it pays it. Stopping is then just not asking for more.
"""

from collections.abc import Callable, Generator
from typing import Generic, NamedTuple, TypeVar

from cspmine.base.budget import Allowance
from cspmine.base.errors import LimitError

Result = TypeVar("Result")


class Cost(NamedTuple):
    """`work` is in pairs of rows met. `memory` is bytes taken, `ahead` a forecast of all the work still to come."""

    work: float
    memory: float = 0.0
    ahead: float = 0.0


Steps = Generator[Cost, None, Result]

_FORECAST_DOUBT = 5  # a forecast is usually within this factor of the truth


class Task(Generic[Result]):
    """One resumable computation."""

    def __init__(self, start: Callable[[], Steps[Result]]) -> None:
        self._start = start
        self._steps: Steps[Result] | None = None
        self._due = Cost(0)
        self._result: list[Result] = []
        self.memory = 0.0

    def run(self, allowance: Allowance, memory: float, *, foresee: bool = False) -> Result:
        """The result, or `LimitError`. With `foresee`, give up as soon as the forecast is hopeless."""
        while not self._result:
            if self.memory + self._due.memory > memory:
                raise LimitError("memory")
            if foresee and self._due.ahead > _FORECAST_DOUBT * allowance.left:
                raise LimitError("budget")
            # What this run can pay counts toward the step, so that any budget gets there in the end.
            work, paid = self._due.work, max(allowance.left, 0)
            if work > paid:
                self._due = self._due._replace(work=work - paid)
            allowance.spend(work)
            self._advance()
        return self._result[0]

    def _advance(self) -> None:
        # An interrupt inside a generator ends it, so it is put back only after a clean step.
        steps, self._steps = self._steps, None
        if steps is None:
            steps, self.memory = self._start(), 0.0
        self.memory += self._due.memory
        try:
            self._due = next(steps)
        except StopIteration as finished:
            self._result.append(finished.value)
        else:
            self._steps = steps
