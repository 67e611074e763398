"""The work done so far on the boards last seen, kept so that a stopped count can go on."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache

from cspmine.analysis.analyze import Analysis, Analyst, apply_flags
from cspmine.analysis.contents import Contents, contents
from cspmine.base.budget import Budget, Meter, Watch
from cspmine.board.position import Flags, Position

_WAIT_SECONDS = 0.05


class Findings:
    """What is known of one position. Any thread may ask; they take turns at the count."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.best: Analysis | None = None
        self._contents: Contents | None = None
        self._lock = threading.Lock()

    @cached_property
    def _analyst(self) -> Analyst:
        return Analyst(self.position)

    def decide(self, meter: Meter) -> Analysis:
        """The forced cells or the conflict, with the chances if they are known already."""
        if self.best and (self.best.method or not self.best.undecided):
            return self.best
        with self._turn(meter):
            found = self._analyst.decide(meter)
            if not meter.watch.cancelled and not (self.best and self.best.method):
                self.best = found
            return found

    def contents(self, budget: Budget, watch: Watch) -> Contents:
        if self._contents is None:
            self._contents = contents(self.position, budget=budget, watch=watch)
        return self._contents

    def count(self, meter: Meter, insist: bool) -> Analysis:
        """Go on with the count. Only if told to `insist` does it go past the point of settling for an estimate."""
        with self._turn(meter):
            if self.best and (self.best.method == "exact" or (self.best.method and not insist)):
                return self.best
            found = self._analyst.run(meter, "exact" if insist else "auto")
            if found.method or found.conflict:
                self.best = found
            return found

    @contextmanager
    def _turn(self, meter: Meter) -> Iterator[None]:
        while not self._lock.acquire(timeout=_WAIT_SECONDS):
            meter.check()
        try:
            yield
        finally:
            self._lock.release()


def findings_of(position: Position, flags: Flags) -> Findings:
    return _findings(apply_flags(position, flags))


_findings = lru_cache(maxsize=2)(Findings)  # few, since each may hold a whole memory budget
