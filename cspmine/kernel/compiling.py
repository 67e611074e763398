"""Compiling with Numba: through its private parts on the versions that were tested, and its public API on others."""

import inspect
import threading
from collections import defaultdict
from collections.abc import Callable
from enum import IntEnum
from functools import update_wrapper
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import typeof_impl

from cspmine.kernel import cache, parts
from cspmine.kernel.stepping import STEPPING, run_as_python
from cspmine.kernel.structs import numba_type

Function = TypeVar("Function", bound=Callable[..., Any])

TESTED_NUMBAS = ("0.68",)
"""The versions on which `numba_internals` passes the tests."""

_IS_TESTED = ".".join(numba.__version__.split(".")[:2]) in TESTED_NUMBAS
_numba = import_module(f"cspmine.kernel.numba_{'internals' if _IS_TESTED else 'public'}")

_entries: defaultdict[str, list["_Entry"]] = defaultdict(list)  # by part
_lock = threading.RLock()


def entry(function: Function) -> Function:
    """A function that Python calls, compiled for the types in its annotations. It must not allocate."""
    return cast(Function, run_as_python(function) if STEPPING else _Entry(function))


def compiled(function: Function) -> Function:
    """A function that only compiled code calls. It becomes part of each entry that does."""
    return function if STEPPING else cast(Function, _numba.inner_dispatcher(function))


def build_part(part: str) -> None:
    """Make all the entries of a part ready to run, so that none is compiled in the middle of a search."""
    with _lock:
        if part in parts.loaded or STEPPING:
            pass
        elif folder := cache.stored_folder(part):
            _build_in(folder, part)
        else:
            parts.announce(part)
            with cache.draft_folder() as draft:
                _build_in(draft, part)
        parts.loaded.add(part)


def _build_in(folder: Path | None, part: str) -> None:
    # Even a stored part is compiled again for a processor that it has not met, as on a cluster with one home folder.
    failed = [each for each in _entries[part] if not each.build(folder)]
    if folder and not failed and any(each.dispatcher.stats.cache_misses for each in _entries[part]):
        cache.store(part, folder)


class _Entry:
    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.function, self.inner = function, _numba.inner_dispatcher(function)
        self.annotations = inspect.get_annotations(function)
        result = self.annotations.pop("return")
        self.status = result if result is not None and issubclass(result, IntEnum) else None
        self.result = int if self.status else result
        [self.part] = [part for part, module in parts.PARTS.items() if module == function.__module__]
        self.dispatcher: Any = None
        _entries[self.part].append(self)

    def __call__(self, *arguments: Any) -> Any:
        if self.part not in parts.loaded:
            build_part(self.part)
        result = self.dispatcher(*arguments)
        return self.status(result) if self.status else result

    def build(self, folder: Path | None) -> bool:
        """False if the folder could not be used. A full disk costs a compilation, not the run."""
        signature = numba_type(self.result)(*map(numba_type, self.annotations.values()))
        self.dispatcher = _numba.entry_dispatcher(self.function, folder)
        try:
            self.dispatcher.compile(signature)
        except OSError:
            if folder is None:
                raise
            self.build(None)
            return False
        self.dispatcher.disable_compile()
        return True


typeof_impl.register(_Entry, lambda entry, context: numba.typeof(entry.inner))  # so compiled code can call one too
