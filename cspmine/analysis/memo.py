"""What earlier calls worked out. It changes how long an answer takes, and never the answer.

A whole result is kept under every setting that bears on it. Part of one is kept with the work that it cost, and each
call that uses it is charged that work, so that a budget runs out just where it would have.
"""

from collections.abc import Hashable

from cspmine.base.store import Store
from cspmine.counting.exact.count import Tasks, Unfinished

MOST_BYTES = 50_000_000


class Memo(Store):
    """Finished work, and the unfinished counts of one position."""

    _unfinished: tuple[Hashable, Unfinished]

    def __init__(self, most_bytes: float = MOST_BYTES) -> None:
        super().__init__(most_bytes)

    def tasks(self, position: Hashable, resume: bool) -> Tasks:
        """What a count of this position draws on. With `resume`, work that is done is not charged again."""
        counted, unfinished = self._unfinished
        if not unfinished or counted != position:  # each position's may hold a whole memory budget
            unfinished = {}
            self._unfinished = position, unfinished
        return Tasks(self, unfinished, resume)

    def clear(self) -> None:
        super().clear()
        self._unfinished = None, {}
