"""The work done so far on the boards last seen, kept so that a stopped count can go on."""

import threading
from functools import cached_property, lru_cache

from cspmine.analysis.analyze import Analysis, Analyst, Flags, apply_flags
from cspmine.analysis.contents import Contents, contents
from cspmine.analysis.forced import forced_cells
from cspmine.board.budget import Budget, Meter, Watch
from cspmine.board.errors import ContradictionError
from cspmine.board.position import Position


class Findings:
    """`analysis` is the best that is known of one position. Hold `lock` to add to it."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.lock = threading.Lock()
        self.analysis: Analysis | None = None
        self._contents: Contents | None = None

    @cached_property
    def _analyst(self) -> Analyst:
        return Analyst(self.position)

    def decide(self, budget: Budget, watch: Watch) -> Analysis:
        """The forced cells or the conflict, with whatever else is known already."""
        known = self.analysis
        if known is None or (known.undecided and not known.method):
            try:
                forced = forced_cells(self.position, budget=budget, watch=watch)
            except ContradictionError as error:
                known = Analysis(self.position, "contradiction", conflict=error.conflict)
            else:
                known = Analysis(self.position, "undecided", forced.safe, forced.mined, forced.undecided)
            if not watch.cancelled:
                self.analysis = known
        return known

    def contents(self, budget: Budget, watch: Watch) -> Contents:
        if self._contents is None:
            self._contents = contents(self.position, budget=budget, watch=watch)
        return self._contents

    def count(self, meter: Meter, insist: bool) -> Analysis:
        """Go on with the count. Only if told to `insist` does it go past the point of settling for an estimate."""
        known = self.analysis
        if known and (known.method == "exact" or (known.method == "approx" and not insist)):
            return known
        found = self._analyst.run(meter, "exact" if insist else "auto")
        if found.method or found.conflict:
            self.analysis = found
        return found


def findings_of(position: Position, flags: Flags) -> Findings:
    return _findings(apply_flags(position, flags))


_findings = lru_cache(maxsize=2)(Findings)  # few, since each may hold a whole memory budget
