"""A bounded memory of results, which threads may share."""

from collections.abc import Hashable
from typing import Any


class Store:
    """Keeps about `most_bytes` of what was last used.

    Entries go into the newer of two halves, and when that is full the older is dropped. Unlike an exact order of use,
    that needs no lock, and a look-up costs little more than a dictionary's.
    """

    _older: dict[Hashable, tuple[object, float]]
    _newer: dict[Hashable, tuple[object, float]]
    _room: float

    def __init__(self, most_bytes: float) -> None:
        self._half = most_bytes / 2
        self.clear()

    def get(self, key: Hashable) -> Any:
        if entry := self._newer.get(key):
            return entry[0]
        if self._older and (entry := self._older.get(key)):
            self.keep(key, *entry)
            return entry[0]
        return None

    def keep(self, key: Hashable, value: object, size: float) -> None:
        """`size` is a rough number of bytes, the key's included."""
        if size > self._half:
            return
        if size > self._room:
            self._older, self._newer, self._room = self._newer, {}, self._half
        self._room -= size
        self._newer[key] = value, size

    def clear(self) -> None:
        self._older, self._newer, self._room = {}, {}, self._half
