"""Compiling through Numba's public API alone. It gives the same results as `numba_internals`, more slowly."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.extending import typeof_impl

from cspmine.kernel.structs import numba_type


def entry_dispatcher(function: Callable[..., Any], folder: Path | None) -> Any:
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)  # Numba reads it as the dispatcher is made
    try:
        return numba.njit(function, cache=folder is not None, nogil=True, error_model="numpy")
    finally:
        numba.config.CACHE_DIR = usual


def inner_dispatcher(function: Callable[..., Any]) -> Any:
    return _Inner(function)


class _Inner:
    """Compiled when a caller first names it, for the types in its annotations if they say enough.

    Otherwise Numba compiles it afresh for each constant and each width of integer that is passed to it.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.dispatcher = numba.njit(function, error_model="numpy")
        kinds = [parameter.annotation for parameter in inspect.signature(function).parameters.values()]
        is_plain = all(isinstance(kind, type) and kind is not inspect.Parameter.empty for kind in kinds)
        self.pending = kinds if is_plain else None

    def typeof(self, context: Any) -> Any:
        kinds, self.pending = self.pending, None  # a recursive function names itself
        if kinds is not None:
            self.dispatcher.compile(tuple(map(numba_type, kinds)))
            self.dispatcher.disable_compile()
        return numba.typeof(self.dispatcher)


typeof_impl.register(_Inner, _Inner.typeof)
