"""The kernel's state: C-like structs, declared as annotated classes and stored as NumPy records.

Compiled code passes a record as one pointer and finds its fields at constant offsets, whereas a tuple of arrays is
copied at every call. Arrays have a fixed capacity, which costs little: pages that are never touched are never mapped.
"""

import inspect
import mmap
from functools import cache
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from cspmine.board.grid import MAX_SIDE

Ints = NDArray[Any]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

OFF_GRID = MAX_SIDE * MAX_SIDE
"""A spare cell that stands in for the missing neighbours of a cell on the edge."""

CELLS = OFF_GRID + 1
"""The capacity of an array with an item for each cell."""


class Struct:
    """A field is an `int`, a `float`, a `bool`, another struct, or an `array`."""


class _Record(np.void):  # type: ignore[misc]  # final only in NumPy's stubs: np.record does the same
    """Fields as attributes. `np.record` would let its own attributes, such as `size`, hide them."""

    def __getattribute__(self, name: str) -> Any:
        fields = super().__getattribute__("dtype").fields
        return self[name] if name in fields else super().__getattribute__(name)

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


AnyStruct = TypeVar("AnyStruct", bound=Struct)


def array(item: type, *shape: int) -> Any:
    """Declare a field that holds numbers or structs, or with no shape, one narrow number.

    Numba cannot nest an array of booleans: use `np.uint8`.
    """
    return np.dtype((_dtype(item), shape))


def new(struct: type[AnyStruct]) -> AnyStruct:
    """A struct full of zeros."""
    dtype = _dtype(cast(type, struct))
    # np.zeros would ask for huge pages, and so map megabytes for each array that is touched.
    memory = mmap.mmap(-1, dtype.itemsize, access=mmap.ACCESS_COPY)
    return cast(AnyStruct, np.frombuffer(memory, dtype)[0])


@cache
def _dtype(kind: type) -> np.dtype[Any]:
    if not issubclass(kind, Struct):
        return np.dtype(np.int64 if kind is int else kind)
    fields = [
        (name, vars(kind)[name] if name in vars(kind) else _dtype(annotation))
        for name, annotation in inspect.get_annotations(kind).items()
    ]
    # NumPy spells out unnamed padding at a struct's end once for each item of an array, on every call from Python.
    aligned = np.dtype(fields, align=True)
    last, offset = cast(Any, aligned.fields)[fields[-1][0]][:2]
    if padding := aligned.itemsize - offset - last.itemsize:
        fields.append(("_padding", array(np.uint8, padding)))
    return np.dtype((_Record, np.dtype(fields, align=True)))
