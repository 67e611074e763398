"""What a request comes to, and the words for whatever stops it."""

import os
import traceback
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from cspmine.base.errors import Error, Limit, LimitError

Result = TypeVar("Result")

_REMEDIES = {"budget": "; a larger --budget may finish", "time": "; a longer --time-limit may finish"}


class Answer(NamedTuple, Generic[Result]):
    """`record` makes the JSON, which can cost more than the result did. `note` says why the `status` is not "ok"."""

    result: Result
    record: Callable[[], dict[str, Any]]
    status: str = "ok"
    note: str = ""


def limit_note(limit: Limit | None) -> str:
    return f"{LimitError(limit)}{_REMEDIES.get(limit, '')}" if limit else ""


def error_text(error: Exception) -> str:
    if isinstance(error, LimitError):
        return limit_note(error.limit)
    if isinstance(error, Error | OSError):
        return str(error)
    if os.environ.get("CSPMINE_DEBUG"):
        traceback.print_exception(error)
    return f"a fault in cspmine itself: {error!r}. Please report it; CSPMINE_DEBUG=1 shows the details"
