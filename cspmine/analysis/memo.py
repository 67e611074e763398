"""What earlier calls worked out. It changes how long an answer takes, and never the answer.

A whole result is kept under every setting that bears on it. Part of one is kept with the work that it cost, and each
call that uses it is charged that work, so that a budget runs out just where it would have.
"""

import copy
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, Self

from cspmine.counting.recording import Recording
from cspmine.counting.work import Result, Steps

MOST_BYTES = 50_000_000


class Memo:
    """Keeps about `most_bytes` of what was last used, and the unfinished counts of one position, for any thread."""

    def __init__(self, most_bytes: float = MOST_BYTES) -> None:
        self.resumes = False
        self._store = _Store(most_bytes)

    def resuming(self) -> Self:
        """A view in which counting that is already done costs nothing, so that each call gets further than the last."""
        view = copy.copy(self)
        view.resumes = True
        return view

    def get(self, key: Hashable) -> Any:
        return self._store.get(key)

    def keep(self, key: Hashable, value: object, size: float) -> None:
        """`size` is a rough number of bytes, the key's included."""
        self._store.keep(key, value, size)

    def clear(self) -> None:
        self._store = _Store(self._store.most_bytes)

    def recorder(self, position: Hashable) -> Callable[[Hashable, Callable[[], Steps[Result]]], Steps[Result]]:
        """What an `ExactCount` of this position does its work through."""
        store = self._store
        counted, unfinished = store.unfinished
        if counted != position:  # each may hold a whole memory budget
            unfinished = {}
            store.unfinished = position, unfinished

        def recorded(key: Hashable, start: Callable[[], Steps[Result]]) -> Steps[Result]:
            recording = store.get(key) or unfinished.setdefault(key, Recording(start))
            result: Result = yield from recording.resume() if self.resumes else recording.replay()
            if key in unfinished:
                store.keep(key, recording, 5000 + sum([cost.work for cost in recording.costs]) / 10)
                unfinished.pop(key, None)
            return result

        return recorded


class _Store:
    def __init__(self, most_bytes: float) -> None:
        self.most_bytes = most_bytes
        self.unfinished: tuple[Hashable, dict[Hashable, Recording[Any]]] = None, {}
        self._entries: OrderedDict[Hashable, tuple[object, float]] = OrderedDict()
        self._bytes = 0.0
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            entry = self._entries.get(key)
            if entry is None:
                return None
            self._entries.move_to_end(key)
            return entry[0]

    def keep(self, key: Hashable, value: object, size: float) -> None:
        with self._lock:
            self._bytes += size - self._entries.pop(key, (None, 0))[1]
            self._entries[key] = value, size
            while self._bytes > self.most_bytes and self._entries:
                self._bytes -= self._entries.popitem(last=False)[1][1]
