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
    """One computation, with the costs that it has announced. Each run goes on from where the last one stopped."""

    def __init__(self, start: Callable[[], Steps[Result]]) -> None:
        self._start = start
        self._steps: Steps[Result] | None = None
        self._costs: list[Cost] = []
        self._result: list[Result] = []

    @property
    def is_finished(self) -> bool:
        return bool(self._result)

    def run(self, allowance: Allowance, memory: float, *, foresee: bool = False, resume: bool = False) -> Result:
        """The result, or `LimitError`. With `foresee`, give up as soon as the forecast is hopeless.

        Every run is charged from the start, unless told to `resume`: then any budget gets there in the end.
        """
        costs, step, held = self._costs, 0, 0.0
        paid = len(costs) if resume else 0
        while step < len(costs) or (not self._result and self._advance()):
            work, taken, ahead = costs[step]
            step += 1
            held += taken
            if held > memory:
                raise LimitError("memory")
            if foresee and step >= paid and ahead > _FORECAST_DOUBT * allowance.left:
                raise LimitError("budget")
            allowance.spend(work if step > paid else 0)
        return self._result[0]

    def _advance(self) -> bool:
        """Take one step, and say whether there is another."""
        try:
            self._steps = self._steps or self._start()
            self._costs.append(next(self._steps))
        except StopIteration as finished:
            self._result.append(finished.value)
            return False
        except BaseException:  # an interrupt inside a generator ends it
            self._steps, self._costs = None, []
            raise
        return True
