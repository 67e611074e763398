"""Compressed .npz files, written and read in flat memory."""

import io
import lzma
import math
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from cspmine.base.errors import InputError
from cspmine.datasets.compressed_arrays import Parts
from cspmine.datasets.labels import BLANKS, padded
from cspmine.datasets.tables import damage_refused
from cspmine.formats.text import MAX_BYTES, errors_at
from cspmine.formats.typed.matrices import npy_header

ZIP_MAGIC = b"PK\x03\x04"

_ENTRY_MAGIC = b"PK\x01\x02"
_PIECE_CELLS = 1_000_000  # after padding


def write_npz(parts: Parts, sink: BinaryIO, constants: Mapping[str, NDArray[Any]]) -> None:
    """An archive holds one array after another, each with its shape first."""
    shapes: dict[str, tuple[str, tuple[int, ...]]] = {}
    for part in parts():
        for name, (dtype, (count, *sides), _) in part.items():
            before, *least = shapes[name][1] if name in shapes else (0, *sides)
            shapes[name] = dtype, (before + count, *map(max, sides, least))
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, (dtype, shape) in shapes.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array_header_1_0(member, {"descr": dtype, "fortran_order": False, "shape": shape})
                for part in parts():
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
    refusal = "this archive is damaged, or is not a .npz file"
    with damage_refused(refusal, zipfile.BadZipFile, zlib.error, lzma.LZMAError), zipfile.ZipFile(stream) as archive:
        if any(_ENTRY_MAGIC in entry.comment for entry in archive.infolist()):  # a damaged length hides later arrays
            raise InputError(f"{refusal}: its list of arrays is broken")
        members = {name: archive.open(name) for name in archive.namelist()}  # opening one checks its name
        yield {name[:-4]: member for name, member in members.items() if name.endswith(".npy")}


def short_text(member: IO[bytes]) -> str | None:
    """The array as text, or None if it is large or holds anything else."""
    content = io.BytesIO(member.read(MAX_BYTES))
    try:
        npy_header(content, "U")
        content.seek(0)
        return str(np.lib.format.read_array(content))
    except (ValueError, MemoryError, OverflowError):
        return None


def require_ended(name: str, member: IO[bytes]) -> None:
    """Only at its end is an array held against its checksum."""
    if member.read(1):
        raise InputError(f'this archive is damaged: the array "{name}" is longer than its shape says')


class Member:
    """An array in an archive, of which `take` reads the next few rows. A single value stands for every row."""

    def __init__(self, name: str, stream: Any) -> None:
        self._name, self._stream = name, stream
        with errors_at(f'the array "{name}"'):
            self.shape, self.fortran_order, self._dtype = npy_header(stream, "biufUS")
        self._single = None if self.shape else self._read(1)

    def take(self, count: int) -> NDArray[Any]:
        return self._read(count) if self._single is None else self._single.repeat(count)

    def _read(self, count: int) -> NDArray[Any]:
        shape = count, *self.shape[1:]
        data = self._stream.read(size := math.prod(shape) * self._dtype.itemsize)
        if len(data) < size:
            raise InputError(f'the array "{self._name}" ends too soon')
        return np.frombuffer(data, self._dtype).reshape(shape)
