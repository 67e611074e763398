"""Arrays that the worker which made them has compressed, in a form that a .npz file can take over as it is."""

import json
from collections.abc import Iterator, Mapping
from typing import IO, Any, NamedTuple

import numpy as np
from isal import isal_zlib  # four times as fast as zlib, which would cost as much as the labelling
from numpy.typing import NDArray

_RAW_DEFLATE = -15


class Packed(NamedTuple):
    """`data` is whole blocks of a deflate stream, without its end, so that several can be joined end to end."""

    dtype: str
    shape: tuple[int, ...]
    crc: int
    data: bytes

    def unpacked(self) -> NDArray[Any]:
        content = isal_zlib.decompressobj(_RAW_DEFLATE).decompress(self.data)
        return np.frombuffer(content, self.dtype).reshape(self.shape)


Part = dict[str, Packed]
"""Some consecutive rows of each array of a file."""


def pack(array: NDArray[Any]) -> Packed:
    content, compressor = array.tobytes(), isal_zlib.compressobj(1, isal_zlib.DEFLATED, _RAW_DEFLATE)
    data = compressor.compress(content) + compressor.flush(isal_zlib.Z_FULL_FLUSH)
    return Packed(array.dtype.str, array.shape, isal_zlib.crc32(content), data)


def pack_part(arrays: Mapping[str, NDArray[Any]]) -> Part:
    return {name: pack(array) for name, array in arrays.items()}


def part_length(part: Part) -> int:
    return next(iter(part.values())).shape[0]


def part_bytes(part: Part) -> bytes:
    """A line of JSON that describes the arrays, and then their data."""
    header = {name: [*packed[:3], len(packed.data)] for name, packed in part.items()}
    return b"".join([json.dumps(header).encode(), b"\n", *(packed.data for packed in part.values())])


def read_parts(spool: IO[bytes]) -> Iterator[Part]:
    """Every part in a file that `part_bytes` filled."""
    spool.seek(0)
    while header := spool.readline():
        yield {
            name: Packed(dtype, tuple(shape), crc, spool.read(length))
            for name, (dtype, shape, crc, length) in json.loads(header).items()
        }
