"""Every error that cspmine raises on purpose."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from cspmine.analysis.results import Conflict

Limit = Literal["budget", "memory", "time", "cancelled"]

_LIMIT_PHRASES: dict[Limit, str] = {
    "budget": "the work budget ran out",
    "memory": "the memory budget ran out",
    "time": "the time limit passed",
    "cancelled": "the work was cancelled",
}


class Error(Exception):
    """The root of cspmine's errors."""


class InputError(Error, ValueError):
    """Input or settings that cannot be used. The message names the cause and the place."""


class NoSuchCellError(InputError, KeyError):
    """A result was asked about a cell that it does not cover."""

    __str__ = InputError.__str__  # a KeyError would quote its message


class ContradictionError(Error, ValueError):
    """No layout fits the position, and the call has no answer without one. `conflict` says why."""

    def __init__(self, conflict: Conflict) -> None:
        super().__init__(conflict)
        self.conflict = conflict

    def __str__(self) -> str:
        return self.conflict.text


class LimitError(Error):
    """The work stopped before it had an answer. `limit` says what stopped it."""

    def __init__(self, limit: Limit) -> None:
        super().__init__(limit)
        self.limit = limit

    def __str__(self) -> str:
        return _LIMIT_PHRASES[self.limit]


class NoBoardError(Error):
    """No board with the settings asked for was found in the attempts allowed."""


class MissingExtraError(Error, ImportError):
    """An optional dependency is not installed. The message gives the command that installs it."""
