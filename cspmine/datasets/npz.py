"""Compressed .npz files, written and read in flat memory."""

import io
import math
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from cspmine.base.errors import InputError
from cspmine.datasets.compressed_arrays import read_parts
from cspmine.datasets.labels import BLANKS, padded
from cspmine.formats.text import MAX_BYTES
from cspmine.formats.typed.matrices import npy_header

ZIP_MAGIC = b"PK\x03\x04"

_PIECE_CELLS = 1_000_000  # after padding


def write_npz(spool: IO[bytes], sink: BinaryIO, constants: Mapping[str, NDArray[Any]]) -> None:
    """Write the parts in `spool`. An archive holds one array after another, each with its shape first."""
    shapes: dict[str, tuple[str, tuple[int, ...]]] = {}
    for part in read_parts(spool):
        for name, (dtype, (count, *sides), _) in part.items():
            before, *least = shapes[name][1] if name in shapes else (0, *sides)
            shapes[name] = dtype, (before + count, *map(max, sides, least))
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, (dtype, shape) in shapes.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array_header_1_0(member, {"descr": dtype, "fortran_order": False, "shape": shape})
                for part in read_parts(spool):
                    member.writelines(_padded(part[name].unpacked(), shape, BLANKS.get(name)))
        for name, value in constants.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.lib.format.write_array(member, value)


def _padded(values: NDArray[Any], shape: tuple[int, ...], blank: Any) -> Iterator[bytes]:
    if values.shape[1:] == shape[1:]:
        yield values.tobytes()
        return
    step = _PIECE_CELLS // math.prod(shape[1:])
    for first in range(0, len(values), step):
        yield padded(values[first : first + step], (shape[1], shape[2]), blank).tobytes()


@contextmanager
def opened_npz(stream: BinaryIO) -> Iterator[dict[str, IO[bytes]]]:
    """Each array of the archive by name, as an open .npy file."""
    try:
        with zipfile.ZipFile(stream) as archive:
            yield {name[:-4]: archive.open(name) for name in archive.namelist() if name.endswith(".npy")}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:  # the last for a password or a codec
        raise InputError(f"this archive is damaged, or is not a .npz file: {error}") from None


def short_text(member: IO[bytes]) -> str | None:
    """The array as text, or None if it is large or holds objects."""
    try:
        return str(np.lib.format.read_array(io.BytesIO(member.read(MAX_BYTES))))
    except (ValueError, MemoryError):
        return None


class Member:
    """An array in an archive, of which `take` reads the next few items."""

    def __init__(self, name: str, stream: Any) -> None:
        self._name, self._stream = name, stream
        self.shape, _, self.dtype = npy_header(stream)

    def take(self, count: int) -> list[Any]:
        data = self._stream.read(count * self.dtype.itemsize)
        if not data or len(data) < count * self.dtype.itemsize:
            raise InputError(f'the array "{self._name}" ends too soon')
        return list(np.frombuffer(data, self.dtype).tolist())
