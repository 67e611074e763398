"""Bounds on work, memory and time, and the means to watch or cancel long work."""

import copy
import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from cspmine.base.errors import InputError, Limit, LimitError

Item = TypeVar("Item")

MOST_WORK = 1e8
"""Decades of work. A larger multiplier counts as this, since the stages' counters could not hold it."""
_GRACE_SECONDS = 2


@dataclass(frozen=True)
class Budget:
    """How much one call may do.

    `work` multiplies the counted work allowed to each stage, and `memory` is in bytes: these alone decide when to
    give up or estimate, so results do not depend on the clock. `time_limit`, in seconds or None, only aborts.
    """

    work: float = 1.0
    memory: int = 1_000_000_000
    time_limit: float | None = 60.0

    def __post_init__(self) -> None:
        for name, value in (("work budget", self.work), ("memory budget", self.memory)):
            if not isinstance(value, int | float) or not 0 < value < math.inf:
                raise InputError(f"the {name} must be a finite number above 0, not {value!r}")
        if self.time_limit is not None and not (isinstance(self.time_limit, int | float) and self.time_limit >= 0):
            raise InputError(f"the time limit must be 0 or more seconds, not {self.time_limit!r}")
        object.__setattr__(self, "work", min(self.work, MOST_WORK))


DEFAULT_BUDGET = Budget()
UNTIMED = Budget(time_limit=None)


class Watch:
    """Follows a long call, and lets any thread cancel it.

    `on_progress(stage, share)` is called on the working thread, with the share of that stage done, from 0 to 1.
    """

    def __init__(self, on_progress: Callable[[str, float], None] | None = None) -> None:
        self.on_progress = on_progress
        self.cancelled = False

    def cancel(self) -> None:
        self.cancelled = True


class MutedWatch(Watch):
    """Cancelled whenever `outer` is, but keeps an inner call's stages off its progress bar."""

    def __init__(self, outer: Watch | None) -> None:
        self.on_progress = None
        self._outer = outer or Watch()

    @property
    def cancelled(self) -> bool:
        return self._outer.cancelled

    @cancelled.setter
    def cancelled(self, cancelled: bool) -> None:
        self._outer.cancelled = cancelled


class Meter:
    """One running call's budget, deadline and watch."""

    def __init__(self, budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None) -> None:
        if not isinstance(budget, Budget):
            raise InputError(f"the budget must be a cspmine.Budget, such as Budget(work=10), not {budget!r}")
        self.budget = budget
        self.watch = watch or Watch()
        self._deadline = math.inf if budget.time_limit is None else time.monotonic() + budget.time_limit

    @property
    def seconds_left(self) -> float:
        return max(self._deadline - time.monotonic(), 0.0)

    @property
    def is_stopped(self) -> bool:
        """Whether the work was cancelled or its time is up."""
        return self.watch.cancelled or time.monotonic() >= self._deadline

    @property
    def stop(self) -> Limit | None:
        """Which of those it is."""
        return "cancelled" if self.watch.cancelled else "time" if self.is_stopped else None

    def share(self, share: float) -> "Meter":
        """The same deadline and watch, with a share of the work and the memory."""
        part = copy.copy(self)
        part.budget = Budget(self.budget.work * share, math.ceil(self.budget.memory * share), self.budget.time_limit)
        return part

    def muted(self) -> "Meter":
        """The same limits, for inner work whose stages should stay off the progress bar."""
        inner = copy.copy(self)
        inner.watch = MutedWatch(self.watch)
        return inner

    @property
    def seconds_to_show(self) -> float:
        """The time that is left, or a moment more, so that a result that was cut short is still shown."""
        return max(self.seconds_left, _GRACE_SECONDS)

    def checked(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, until the work is cancelled or its time is up."""
        for item in items:
            self.check()
            yield item

    def check(self) -> None:
        """Raise `LimitError` if the work was cancelled or its time is up."""
        if self.watch.cancelled:
            raise LimitError("cancelled")
        if time.monotonic() >= self._deadline:
            raise LimitError("time")

    def report(self, stage: str, share: float) -> None:
        if self.watch.on_progress is not None:
            self.watch.on_progress(stage, min(share, 1.0))


class Allowance:
    """The share of the work kept for one stage: `units` of the stage's own measure, times the budget's multiplier.

    If the stage has a name, the share spent is reported as its progress.
    """

    def __init__(self, meter: Meter, units: float, stage: str | None = None) -> None:
        self.meter = meter
        self.stage = stage
        self.left = self._whole = units * meter.budget.work

    def spend(self, units: float) -> None:
        """Count work, and raise `LimitError` once any limit is passed."""
        self.left -= units
        if self.left < 0:
            raise LimitError("budget")
        if self.stage:
            self.meter.report(self.stage, 1 - self.left / self._whole)
        self.meter.check()
