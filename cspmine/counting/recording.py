"""Work that is done once, however many calls ask for it, and that charges each of them as if it were the first."""

import threading
from collections.abc import Callable
from typing import Generic

from cspmine.counting.work import Cost, Result, Steps


class Recording(Generic[Result]):
    """A computation with the costs that it has announced so far. Any thread may replay it, and so take it further."""

    def __init__(self, start: Callable[[], Steps[Result]]) -> None:
        self.costs: list[Cost] = []
        self.result: list[Result] = []
        self._start = start
        self._steps: Steps[Result] | None = None
        self._lock = threading.Lock()

    def replay(self, paid: int = 0) -> Steps[Result]:
        """The steps of a fresh start, less the `paid` first ones."""
        while (cost := self._cost(paid)) is not None:
            yield cost
            paid += 1
        return self.result[0]

    def resume(self) -> Steps[Result]:
        """Only the steps not yet announced, so that any budget gets there in the end. Memory taken stays taken."""
        announced = self.costs[:]
        if announced and not self.result:
            yield Cost(0, sum([cost.memory for cost in announced]), announced[-1].ahead)
        return (yield from self.replay(len(announced)))

    def _cost(self, step: int) -> Cost | None:
        with self._lock:
            while step >= len(self.costs) and not self.result:
                self._advance()
            return self.costs[step] if step < len(self.costs) else None

    def _advance(self) -> None:
        try:
            self._steps = self._steps or self._start()
            self.costs.append(next(self._steps))
        except StopIteration as finished:
            self.result.append(finished.value)
        except BaseException:  # an interrupt inside a generator ends it
            self._steps, self.costs = None, []
            raise
