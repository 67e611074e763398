"""The spool: arrays, compressed by the worker that made them, that wait on disk until their file is written."""

import json
import zlib
from collections.abc import Callable, Iterator, Mapping
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_RAW_DEFLATE = -15


class Packed(NamedTuple):
    """`data` is a raw deflate stream. In a stored progress folder it may lack its last, empty block."""

    dtype: str
    shape: tuple[int, ...]
    data: bytes

    def unpacked(self) -> NDArray[Any]:
        content = zlib.decompressobj(_RAW_DEFLATE).decompress(self.data)
        return np.frombuffer(content, self.dtype).reshape(self.shape)


Part = dict[str, Packed]
"""Some consecutive rows of each array of a file."""

Parts = Callable[[], Iterator[Part]]
"""Gives all the parts of a file, each time that it is called."""


def pack(array: NDArray[Any]) -> Packed:
    return Packed(array.dtype.str, array.shape, zlib.compress(array.tobytes(), 1, _RAW_DEFLATE))


def pack_part(arrays: Mapping[str, NDArray[Any]]) -> Part:
    return {name: pack(array) for name, array in arrays.items()}


def part_length(part: Part) -> int:
    return next(iter(part.values())).shape[0]


def part_bytes(part: Part) -> bytes:
    """A line of JSON that describes the arrays, and then their data."""
    header = {name: [packed.dtype, packed.shape, len(packed.data)] for name, packed in part.items()}
    return b"".join([json.dumps(header).encode(), b"\n", *(packed.data for packed in part.values())])


def read_parts(spool: IO[bytes]) -> Iterator[Part]:
    """Every part in a file that `part_bytes` filled."""
    spool.seek(0)
    while header := spool.readline():
        yield {
            name: Packed(dtype, tuple(shape), spool.read(length))
            for name, (dtype, shape, *_, length) in json.loads(header).items()  # older folders have a checksum too
        }
