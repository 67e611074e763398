"""Running the kernel as plain Python, under `NUMBA_DISABLE_JIT=1`, so that a debugger can step through it.

Compiled code widens every number that it reads to 64 bits, and wraps around silently. NumPy's scalars do neither.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numba
import numpy as np

STEPPING = bool(numba.config.DISABLE_JIT)


def run_as_python(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def run(*arguments: Any) -> Any:
        with np.errstate(all="ignore"):
            return function(*map(widened, arguments))

    return run


def widened(value: Any) -> Any:
    """A value as compiled code would see it."""
    if isinstance(value, np.ndarray):
        return value if value.dtype.fields else value.view(_WideningArray)
    if isinstance(value, np.float32):
        return np.float64(value)
    return np.int64(value) if isinstance(value, np.integer) and value.itemsize < 8 else value


def wrapped(value: Any) -> Any:
    """A value to store. NumPy refuses an integer that does not fit, but cuts an array of them short."""
    return np.array(int(value) % 2**64, np.uint64) if isinstance(value, int | np.integer) else value


class _WideningArray(np.ndarray[Any, Any]):
    def __getitem__(self, index: Any) -> Any:
        return widened(super().__getitem__(index))

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, wrapped(value) if self.dtype.kind in "iu" else value)
