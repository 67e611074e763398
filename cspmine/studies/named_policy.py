"""A policy that is given as MODULE:FUNCTION."""

import pkgutil
import traceback
from collections.abc import Callable
from functools import cached_property
from typing import Any

from cspmine.base.errors import InputError
from cspmine.board.position import Position


class NamedPolicy:
    """Only the name travels, so each worker imports the module once, with whatever weights that loads."""

    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def function(self) -> Callable[[Position], Any]:
        if self.name.rpartition(":")[0].endswith(".py"):
            raise InputError(f"the policy {self.name!r} names a file: write MODULE:FUNCTION, as in agent:choose")
        try:
            function: Callable[[Position], Any] = pkgutil.resolve_name(self.name)
        except Exception as error:  # importing can raise anything
            raise InputError(f"cannot import the policy {self.name!r}: {type(error).__name__}: {error}") from error
        if not callable(function):
            raise InputError(f"the policy {self.name!r} is a {type(function).__name__}, not a function")
        return function

    def __call__(self, position: Position) -> Any:
        function = self.function
        try:
            return function(position)
        except Exception as error:  # or the command would call it a fault in cspmine
            frames = traceback.extract_tb(error.__traceback__)[1:]
            place = f" at {frames[0].filename}, line {frames[0].lineno}" if frames else ""
            raise InputError(f"the policy {self.name!r} failed{place}: {type(error).__name__}: {error}") from error

    def __reduce__(self) -> tuple[Any, ...]:
        return NamedPolicy, (self.name,)
