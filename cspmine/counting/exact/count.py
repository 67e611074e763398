"""The exact count of a whole model."""

from collections.abc import Hashable
from functools import partial
from typing import Any, NamedTuple

from cspmine.base.budget import Allowance, Meter
from cspmine.base.errors import LimitError
from cspmine.base.store import Store
from cspmine.counting.exact.order import FEW_BOXES
from cspmine.counting.exact.tables import BYTES_A_PAIR
from cspmine.counting.exact.tally import Tally, tally_component
from cspmine.counting.exact.total import NO_LAYOUT, Shares, weigh
from cspmine.counting.exact.work import Result, Task
from cspmine.model.components import Split, bytes_held

COUNTING_WORK = 30_000_000
"""Pairs of rows that a count may meet at the usual budget."""

Unfinished = dict[Hashable, Task[Any]]


class Tasks(NamedTuple):
    """The tasks of earlier counts. A thread takes an unfinished one out while it runs it."""

    finished: Store
    unfinished: Unfinished
    resume: bool = False


class ExactCount:
    """Counts the layouts of a split model."""

    def __init__(self, parts: Split, tasks: Tasks | None = None) -> None:
        self.parts = parts
        self.tallies: dict[int, Tally] = {}
        self._tasks = tasks or Tasks(Store(0), {})

    def finish(self, meter: Meter, *, foresee: bool = False, share: float = 1.0) -> Shares:
        """The whole count. With `foresee`, hopeless work is not begun, and `tallies` still gets all that is not.

        It may take that `share` of the work and memory that a count is allowed.
        """
        allowance, memory = Allowance(meter, share * COUNTING_WORK, "Counting"), share * meter.budget.memory
        _, components, interior, total = self.parts
        finished, unfinished, resume = self._tasks
        by_mines = total is not None
        stopped = None
        for boxes, number in sorted([(len(component.boxes), number) for number, component in enumerate(components)]):
            component = components[number]
            key = component.shape if boxes <= FEW_BOXES else component, by_mines  # names can steer a larger one's order
            known = finished.get(key)
            task = (
                known
                or (unfinished and unfinished.pop(key, None))
                or Task(partial(tally_component, component, by_mines))
            )
            left = allowance.left
            try:
                tally = self.tallies[number] = self._run(key, task, allowance, memory, foresee)
            except LimitError as error:
                if not foresee or error.limit not in ("budget", "memory"):
                    raise
                stopped = error
                if error.limit == "memory" or (left - allowance.left) * BYTES_A_PAIR > memory / 100:
                    break  # or each stopped count would hold as much again
            else:
                if not tally.ways:
                    return NO_LAYOUT
                if not known:
                    finished.keep(key, task, bytes_held(component) + _bytes_in(tally))
        if stopped:
            raise stopped
        meter.check()
        weighing = Task(
            partial(weigh, [self.tallies[number] for number in range(len(components))], len(interior), total)
        )
        if not resume:
            return weighing.run(allowance, memory, foresee=foresee)
        whole = (*components, len(interior), total)
        weighing = unfinished.pop(whole, weighing)
        return self._run(whole, weighing, allowance, memory, foresee)

    def _run(self, key: Hashable, task: Task[Result], allowance: Allowance, memory: float, foresee: bool) -> Result:
        try:
            return task.run(allowance, memory, foresee=foresee, resume=self._tasks.resume)
        except BaseException:
            if not task.is_finished:
                self._tasks.unfinished[key] = task
            raise


def _bytes_in(tally: Tally) -> int:
    return len(tally.mined) * len(tally.ways) * (40 + max(tally.ways).bit_length() // 7)
