"""The work done so far on the boards last seen, kept so that a stopped count can go on."""

import threading
from functools import cached_property, lru_cache

from cspmine.analysis.analyze import Analysis, Analyst, Flags, apply_flags
from cspmine.analysis.contents import Contents, contents
from cspmine.analysis.forced import forced_cells
from cspmine.board.budget import Budget, Meter, Watch
from cspmine.board.errors import ContradictionError
from cspmine.board.position import Position

_WAIT_SECONDS = 0.05


class Findings:
    """What is known of one position. Any thread may ask; they take turns at the count."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self._decided: Analysis | None = None
        self._counted: Analysis | None = None
        self._contents: Contents | None = None
        self._counting = threading.Lock()

    @property
    def best(self) -> Analysis | None:
        return self._counted or self._decided

    @cached_property
    def _analyst(self) -> Analyst:
        return Analyst(self.position)

    def decide(self, budget: Budget, watch: Watch) -> Analysis:
        """The forced cells or the conflict, with the chances if they are known already."""
        known = self.best
        if known and (known.method or not known.undecided):
            return known
        try:
            forced = forced_cells(self.position, budget=budget, watch=watch)
        except ContradictionError as error:
            found = Analysis(self.position, "contradiction", conflict=error.conflict)
        else:
            found = Analysis(self.position, "undecided", forced.safe, forced.mined, forced.undecided)
        if not watch.cancelled:
            self._decided = found
        return found

    def contents(self, budget: Budget, watch: Watch) -> Contents:
        if self._contents is None:
            self._contents = contents(self.position, budget=budget, watch=watch)
        return self._contents

    def count(self, meter: Meter, insist: bool) -> Analysis:
        """Go on with the count. Only if told to `insist` does it go past the point of settling for an estimate."""
        while not self._counting.acquire(timeout=_WAIT_SECONDS):
            meter.check()
        try:
            known = self._counted
            if known and not (insist and known.method == "approx"):
                return known
            found = self._analyst.run(meter, "exact" if insist else "auto")
            if found.method or found.conflict:
                self._counted = found
            return found
        finally:
            self._counting.release()


def findings_of(position: Position, flags: Flags) -> Findings:
    return _findings(apply_flags(position, flags))


_findings = lru_cache(maxsize=2)(Findings)  # few, since each may hold a whole memory budget
