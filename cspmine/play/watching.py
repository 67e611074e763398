"""Keeping the stages of an inner call off the caller's progress bar."""

from cspmine.board.budget import Watch


class MutedWatch(Watch):
    """Cancelled whenever `outer` is, but reports no progress to it."""

    def __init__(self, outer: Watch | None) -> None:
        self.on_progress = None
        self._outer = outer or Watch()

    @property
    def cancelled(self) -> bool:
        return self._outer.cancelled

    @cancelled.setter
    def cancelled(self, cancelled: bool) -> None:
        self._outer.cancelled = cancelled
