"""The kernel's state: C-like structs, declared as annotated classes and stored as NumPy records.

Compiled code passes a record as one pointer and finds its fields at constant offsets, whereas a tuple of arrays is
copied at every call. Small arrays lie within the record, with room for the largest board. Large ones are spans, which
lie after it and are sized by the board and the effort, so that one compilation serves every size.
"""

import inspect
import mmap
from collections.abc import Callable, Iterator
from functools import cache, reduce
from typing import Annotated, Any, Generic, NamedTuple, TypeVar, cast, get_args

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from cspmine.board.grid import MAX_SIDE
from cspmine.kernel.stepping import STEPPING, widened, wrapped

Ints = NDArray[Any]
Floats = NDArray[np.float64]

# An entry's arrays must name their items and dimensions.
Codes = Annotated[Ints, np.uint8, 1]
Indices = Annotated[Ints, np.int64, 1]

OFF_GRID = MAX_SIDE * MAX_SIDE
"""A spare cell that stands in for the missing neighbours of a cell on the edge."""

CELLS = OFF_GRID + 1
"""The capacity of an array with an item for each cell."""

_CACHE_LINE = 64


class Struct:
    """A field is an `int`, a `float`, a `bool`, another struct, an `array` or a `span`."""


class Room(NamedTuple):
    """What the spans of a new struct are sized by."""

    cells: int = OFF_GRID
    layouts: int = 0  # that an endgame may list
    memo: int = 0  # sets that its search may remember
    nodes: int = 1 << 21  # the most that a sweep may have, on any board; a power of two


AnyStruct = TypeVar("AnyStruct", bound=Struct)
Items = TypeVar("Items")


class Span(Generic[Items]):
    """An array whose length is chosen when its struct is made. `items` gives the array."""

    length: int
    address: int
    offset: int  # from the start of the outermost struct
    specimen: Any  # never used but for its type, which is that of the items


class _SpanField(NamedTuple):
    item: type
    length: Callable[[Room], int]


def array(item: type, *shape: int) -> Any:
    """Declare a field that holds numbers or structs, or with no shape, one narrow number.

    Numba cannot nest an array of booleans: use `np.uint8`.
    """
    return np.dtype((dtype_of(item), shape))


def span(item: type, length: Callable[[Room], int]) -> Any:
    """Declare a `Span` of numbers or structs."""
    return _SpanField(item, length)


def new(struct: type[AnyStruct], room: Room = Room()) -> AnyStruct:  # noqa: B008 (it is immutable)
    """A struct full of zeros."""
    dtype = dtype_of(cast(type, struct))
    places, size = [], dtype.itemsize
    for path, field in _spans(struct):
        size += -size % _CACHE_LINE
        places.append((path, size, field.length(room)))
        size += field.length(room) * dtype_of(field.item).itemsize
    # np.zeros would ask for huge pages, and so map megabytes for each array that is touched.
    records = np.frombuffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY), dtype, count=1)
    for path, offset, length in places:
        made = reduce(getattr, path, records[0])
        made.length, made.address, made.offset = length, records.ctypes.data + offset, offset
    return cast(AnyStruct, records[0])


def holder(struct: Struct) -> Ints:
    """The array whose one item is a struct that `new` made."""
    return cast(Ints, cast(Any, struct).base)


@cache
def dtype_of(kind: type) -> np.dtype[Any]:
    if not issubclass(kind, Struct):
        return np.dtype(np.int64 if kind is int else kind)
    declared = {name: vars(kind).get(name, annotation) for name, annotation in inspect.get_annotations(kind).items()}
    return _record_dtype([(name, _field_dtype(field)) for name, field in declared.items()])


def numba_type(annotation: Any) -> Any:
    """The type that compiled code gives to an argument or a result."""
    if annotation is None:
        return numba.void
    if get_args(annotation):
        _, item, dimensions = get_args(annotation)
        return numba.types.Array(numba.from_dtype(dtype_of(item)), dimensions, "C")
    if issubclass(annotation, tuple):
        fields = inspect.get_annotations(annotation).values()
        return numba.types.NamedTuple(list(map(numba_type, fields)), annotation)
    return numba.from_dtype(dtype_of(annotation))


def _field_dtype(field: Any) -> np.dtype[Any]:
    if isinstance(field, _SpanField):
        numbers = [(name, dtype_of(int)) for name in ("length", "address", "offset")]
        return _record_dtype([*numbers, ("specimen", dtype_of(field.item))])
    return field if isinstance(field, np.dtype) else dtype_of(field)


def _record_dtype(fields: list[tuple[str, np.dtype[Any]]]) -> np.dtype[Any]:
    # NumPy spells out unnamed padding at a struct's end once for each item of an array, on every call from Python.
    aligned = np.dtype(fields, align=True)
    last, offset = cast(Any, aligned.fields)[fields[-1][0]][:2]
    if padding := aligned.itemsize - offset - last.itemsize:
        fields.append(("_padding", array(np.uint8, padding)))
    return np.dtype((_Record, np.dtype(fields, align=True)))


def _spans(struct: type) -> Iterator[tuple[tuple[str, ...], _SpanField]]:
    """Every span within a struct, with the names that lead to it."""
    for name, annotation in inspect.get_annotations(struct).items():
        if isinstance(field := vars(struct).get(name), _SpanField):
            yield (name,), field
        elif field is None and issubclass(annotation, Struct):
            yield from (((name, *path), inner) for path, inner in _spans(annotation))


class _Record(np.void):  # type: ignore[misc]  # final only in NumPy's stubs: np.record does the same
    """Fields as attributes. `np.record` would let its own attributes, such as `size`, hide them."""

    def __getattribute__(self, name: str) -> Any:
        if name not in super().__getattribute__("dtype").fields:
            return super().__getattribute__(name)
        return widened(self[name]) if STEPPING else self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = wrapped(value) if STEPPING and self.dtype[name].kind in "iu" else value


def _python_items(span: Span[Items]) -> Items:
    memory = record = cast(Any, span)
    while isinstance(memory, np.void | np.ndarray):
        memory = memory.base
    return cast(Items, widened(np.frombuffer(memory, record.dtype["specimen"], span.length, span.offset)))


def _compiled_items(typing: Any, span: Any) -> Any:
    item, word = span.typeof("specimen"), numba.types.int64
    result = numba.types.Array(item, 1, "C")

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        words = builder.bitcast(arguments[0], context.get_value_type(word).as_pointer())
        length, address = (builder.load(builder.gep(words, [context.get_constant(word, at)])) for at in (0, 1))
        made, size = context.make_array(result)(context, builder), context.get_abi_sizeof(context.get_data_type(item))
        first, size = builder.inttoptr(address, made.data.type), context.get_constant(word, size)
        context.populate_array(made, data=first, shape=[length], strides=[size], itemsize=size, meminfo=None)
        return made._getvalue()

    return result(span), generate


items = _python_items
"""A span's array. Only compiled code can call this."""
if not STEPPING:
    items = intrinsic(_compiled_items)
