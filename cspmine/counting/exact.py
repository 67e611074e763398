"""The exact count of a whole model."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from cspmine.base.budget import Allowance, Meter
from cspmine.base.errors import LimitError
from cspmine.counting.tally import Tally, tally_component
from cspmine.counting.total import Shares, weigh
from cspmine.counting.work import Steps, Task
from cspmine.model.components import Split

COUNTING_WORK = 30_000_000
"""Pairs of rows that a count may meet at the usual budget."""

Recorder = Callable[[Hashable, Callable[[], Steps[Any]]], Steps[Any]]
"""Gives the steps of a piece of work, perhaps from memory. The key says all that the work depends on."""


class ExactCount:
    """Counts the layouts of a split model. After a `LimitError`, the next call goes on from where it stopped."""

    def __init__(self, parts: Split, recorder: Recorder = lambda key, start: start()) -> None:
        self.parts = parts
        self._recorder = recorder
        by_mines = parts.total is not None
        self.tallies: dict[int, Tally] = {}
        by_size = sorted(enumerate(parts.components), key=lambda numbered: len(numbered[1].boxes))
        self._tasks: dict[int, Task[Tally]] = {
            number: Task(partial(recorder, (component, by_mines), partial(tally_component, component, by_mines)))
            for number, component in by_size
        }
        self._weighing: Task[Shares] | None = None

    def finish(self, meter: Meter, *, foresee: bool = False) -> Shares:
        """The whole count. With `foresee`, hopeless work is not begun, and `tallies` still gets all that is not."""
        allowance = Allowance(meter, COUNTING_WORK, "Counting")
        stopped = None
        for number, task in list(self._tasks.items()):
            try:
                tally = self.tallies[number] = task.run(allowance, meter.budget.memory, foresee=foresee)
            except LimitError as error:
                if not foresee or error.limit not in ("budget", "memory"):
                    raise
                stopped = error
                if task.memory > meter.budget.memory / 100:
                    break
            else:
                if not tally.ways:
                    return Shares(0, [], (0, 1))
                del self._tasks[number]
        if stopped:
            raise stopped
        if self._weighing is None:
            tallies = [tally for _, tally in sorted(self.tallies.items())]
            rest = len(self.parts.interior), self.parts.total
            key = (*self.parts.components, *rest)
            self._weighing = Task(partial(self._recorder, key, partial(weigh, tallies, *rest)))
        return self._weighing.run(allowance, meter.budget.memory, foresee=foresee)
