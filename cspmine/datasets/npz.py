"""Compressed .npz files, written and read in flat memory."""

import io
import math
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any, BinaryIO

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from cspmine.base.errors import InputError
from cspmine.datasets.compressed_arrays import Packed, pack, read_parts
from cspmine.datasets.labels import BLANKS, padded
from cspmine.formats.text import MAX_BYTES
from cspmine.formats.typed.matrices import npy_header

ZIP_MAGIC = b"PK\x03\x04"

_PIECE_CELLS = 1_000_000  # after padding
_LAST_BLOCK = b"\x03\x00"  # an empty one, which ends a deflate stream
_ZIP64, _SIZES_FOLLOW, _NO_DATE, _SEE_ZIP64 = 45, 8, 0x21, 0xFFFFFFFF


def write_npz(spool: IO[bytes], sink: BinaryIO, constants: Mapping[str, NDArray[Any]]) -> None:
    """Write the parts in `spool`. An archive holds one array after another, each with its shape first."""
    shapes: dict[str, tuple[str, tuple[int, ...]]] = {}
    for part in read_parts(spool):
        for name, (dtype, (count, *sides), _, _) in part.items():
            before, *least = shapes[name][1] if name in shapes else (0, *sides)
            shapes[name] = dtype, (before + count, *map(max, sides, least))
    archive = _Archive(sink)
    for name, (dtype, shape) in shapes.items():
        pieces = (piece for part in read_parts(spool) for piece in _padded(part[name], shape, BLANKS.get(name)))
        archive.add(name, dtype, shape, pieces)
    for name, value in constants.items():
        archive.add(name, value.dtype.str, value.shape, [pack(value)])
    archive.finish()


def _padded(packed: Packed, shape: tuple[int, ...], blank: Any) -> Iterator[Packed]:
    if packed.shape[1:] == shape[1:]:
        yield packed
        return
    values, step = packed.unpacked(), _PIECE_CELLS // math.prod(shape[1:])
    for first in range(0, len(values), step):
        yield pack(padded(values[first : first + step], (shape[1], shape[2]), blank))


class _Archive:
    """A ZIP64 archive of data that is compressed already, which `zipfile` cannot take."""

    def __init__(self, sink: BinaryIO) -> None:
        self._sink, self._written = sink, 0
        self._directory: list[bytes] = []

    def add(self, name: str, dtype: str, shape: tuple[int, ...], pieces: Iterable[Packed]) -> None:
        file, offset, header = f"{name}.npy".encode(), self._written, io.BytesIO()
        np.lib.format.write_array_header_1_0(header, {"descr": dtype, "fortran_order": False, "shape": shape})
        method = struct.pack("<5H", _ZIP64, _SIZES_FOLLOW, zipfile.ZIP_DEFLATED, 0, _NO_DATE)
        self._write(ZIP_MAGIC, method, struct.pack("<3I2H", 0, _SEE_ZIP64, _SEE_ZIP64, len(file), 20), file)
        self._write(struct.pack("<2H2Q", 1, 16, 0, 0))
        start, crc, size = self._written, 0, 0
        for each in ([pack(np.frombuffer(header.getvalue(), np.uint8))], pieces):
            for piece in each:
                length = math.prod(piece.shape) * np.dtype(piece.dtype).itemsize
                crc, size = isal_zlib.crc32_combine(crc, piece.crc, length), size + length
                self._write(piece.data)
        self._write(_LAST_BLOCK)
        stored = self._written - start
        self._write(b"PK\x07\x08", struct.pack("<I2Q", crc, stored, size))
        fields = struct.pack("<3I5H2I", crc, _SEE_ZIP64, _SEE_ZIP64, len(file), 28, 0, 0, 0, 0, _SEE_ZIP64)
        wide = struct.pack("<2H3Q", 1, 24, size, stored, offset)
        self._directory.append(b"PK\x01\x02" + struct.pack("<H", _ZIP64) + method + fields + file + wide)

    def finish(self) -> None:
        start, count = self._written, len(self._directory)
        self._write(*self._directory)
        end = self._written
        self._write(b"PK\x06\x06", struct.pack("<Q2H2I4Q", 44, _ZIP64, _ZIP64, 0, 0, count, count, end - start, start))
        self._write(b"PK\x06\x07", struct.pack("<IQI", 0, end, 1))
        self._write(b"PK\x05\x06", struct.pack("<4H2IH", 0, 0, count, count, end - start, _SEE_ZIP64, 0))

    def _write(self, *pieces: bytes) -> None:
        self._written += self._sink.write(b"".join(pieces))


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
