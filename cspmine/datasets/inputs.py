"""Cutting a file of arrays or of JSON Lines into batches, without ever holding the whole of it."""

import io
import json
import math
import os
import re
import stat
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from cspmine.base.errors import InputError
from cspmine.datasets.batches import BATCH_CELLS, Batch, batch_length, without_channel
from cspmine.datasets.npz import ZIP_MAGIC, Member, opened_npz, require_ended, short_text
from cspmine.datasets.parquet import PARQUET_MAGIC, parquet_batches
from cspmine.datasets.tables import described, wanted_columns
from cspmine.formats.detect import link_format, read_any
from cspmine.formats.packs import pack_lines
from cspmine.formats.reading import Options
from cspmine.formats.screenshots.signatures import is_picture, read_head
from cspmine.formats.text import MAX_BYTES, plain_characters, refuse_foreign
from cspmine.formats.typed.matrices import NPY_MAGIC, npy_header

_MOST_LINES_A_BATCH = 500
_LINES_TO_TELL_BY = 100
_ONE_RECORD = re.compile(r"\{.*:.*\}|\[\s*\[.*\]\s*\]")
_ROWS_AS_STRINGS = re.compile(r'\[\s*"[^"]{2,}".*\]')


def file_batches(stream: BinaryIO, options: Options) -> Iterator[Batch]:
    """The records of a .npy, .npz or Parquet file, JSON Lines or a JSON array, or the one position in any other."""
    head = read_head(stream)
    if head.startswith(NPY_MAGIC):
        return _array_batches(head, stream, options)
    if head.startswith((ZIP_MAGIC, PARQUET_MAGIC)):
        return _table_batches(head, stream, options)
    if options.format in (None, "json") and (items := _array_items(head)):
        return (batch._replace(lines=None) for batch in _line_batches(enumerate(items), lambda: 0.0))
    if options.format in (None, "json") and _has_a_record_a_line(head):
        return _line_batches(_records(head, stream), _share_read(stream))
    if len(head) > MAX_BYTES and not is_picture(head):
        refuse_foreign(head)
        raise InputError(f"a file of over {MAX_BYTES // 10**6} MB must be .npy, .npz, Parquet or JSON Lines")
    return iter([Batch(0, [read_any(head, options).as_position(options)], 1.0)])


def _array_items(head: bytes) -> list[str]:
    """The records of a file that is one JSON array of them, however it is laid out, if `head` holds all of it."""
    try:
        items = json.loads(head)
        records = isinstance(items, list) and any(isinstance(item, dict) or _is_matrix(item) for item in items)
        return list(map(json.dumps, items)) if records else []
    except (ValueError, RecursionError):
        return []


def _is_matrix(item: object) -> bool:
    """As opposed to one row of a position, whose cells are numbers or single symbols."""
    return isinstance(item, list) and any(isinstance(row, list) for row in item)


def _has_a_record_a_line(head: bytes) -> bool:
    """Any whole record near the top is enough, since the first lines may be the bad ones."""
    lines = [text for _, text in islice(_records(head, io.BytesIO()), _LINES_TO_TELL_BY)]
    if lines and _ROWS_AS_STRINGS.fullmatch(lines[0]):
        return True
    return len(lines) > 1 and any(_ONE_RECORD.fullmatch(line) or link_format(line) for line in lines)


def _records(head: bytes, stream: BinaryIO) -> Iterator[tuple[int, str]]:
    """Code fences, and the brackets and commas that make the lines one JSON array, are passed over."""
    for number, line in pack_lines(head, stream):
        text = plain_characters(line).strip().strip("\x1a").removesuffix(",")
        if text not in ("", "[", "]") and not text.startswith("```"):
            yield number, text


def _line_batches(records: Iterator[tuple[int, str]], share_read: Callable[[], float]) -> Iterator[Batch]:
    first, length, numbers, texts = 0, 0, [], []
    for number, text in records:
        numbers.append(number)
        texts.append(text)
        length += len(text)
        if length >= BATCH_CELLS or len(texts) == _MOST_LINES_A_BATCH:
            yield Batch(first, texts, share_read(), lines=numbers)
            first, length, numbers, texts = first + len(texts), 0, [], []
    if texts:
        yield Batch(first, texts, 1.0, lines=numbers)


def _array_batches(head: bytes, stream: BinaryIO, options: Options) -> Iterator[Batch]:
    start = io.BytesIO(head)
    shape, fortran_order, dtype = npy_header(start)
    shape = without_channel(shape)
    if len(shape) not in (2, 3) or min(shape) < 0 or dtype.kind == "b":
        raise InputError(f"the array must hold numbers in the shape (positions, height, width), not {dtype} in {shape}")
    count, height, width = (1, *shape)[-3:]
    options.grid(width, height)
    needed = start.tell() + math.prod(shape) * dtype.itemsize
    if (size := _file_size(stream)) not in (None, needed):
        raise InputError(f"the .npy header calls for {needed} bytes, but the file has {size}")
    if fortran_order and size is None:
        raise InputError("an array in Fortran order cannot be streamed: give the path of a .npy file, or use C order")
    offset, step = start.tell(), batch_length(height, width)

    def read(first: int, length: int) -> NDArray[Any]:
        if fortran_order:  # mapped anew each time, or the pages read would pile up
            return np.array(np.memmap(stream, dtype, "r", offset, (count, height, width), "F")[first : first + length])
        wanted = length * height * width * dtype.itemsize
        data = start.read(wanted)
        data += stream.read(wanted - len(data))
        if len(data) < wanted:
            raise InputError(f"the .npy file ends before its {count} positions do")
        return np.frombuffer(data, dtype).reshape(length, height, width)

    for first in range(0, count, step):
        length = min(step, count - first)
        yield Batch(first, read(first, length), (first + length) / count)


def _table_batches(head: bytes, stream: BinaryIO, options: Options) -> Iterator[Batch]:
    """The "positions" of a .npz or Parquet file, with what the other columns say of them."""
    if len(head) <= MAX_BYTES:
        stream = io.BytesIO(head)
    elif not stream.seekable():
        raise InputError("a large .npz or Parquet file cannot be read from a pipe: give its path")
    if head.startswith(PARQUET_MAGIC):
        yield from parquet_batches(stream, options)
        return
    with opened_npz(stream) as members:
        yield from _npz_batches(members, options)


def _npz_batches(members: dict[str, Any], options: Options) -> Iterator[Batch]:
    if "positions" not in members and len(members) != 1:
        held = ", ".join(members) or "none"
        raise InputError(f'this archive needs one array, or one named "positions", but it has {held:.200}')
    positions = members.pop("positions", None) or members.popitem()[1]
    settings = short_text(members["settings"]) if "settings" in members else None
    shape = npy_header(positions)[0]
    header_length = positions.tell()
    beside = {name: Member(name, members[name]) for name in wanted_columns(members, options)}
    if (layout := beside.get("layout")) and (len(shape) < 3 or layout.shape != shape or layout.fortran_order):
        del beside["layout"]  # another program's
    for name, member in beside.items():
        if name != "layout" and member.shape not in ((), without_channel(shape)[:-2]):
            raise InputError(f'"{name}" must be one value or one for each position, not of the shape {member.shape}')
    positions.seek(0)
    for batch in _array_batches(positions.read(header_length), positions, options):
        rows = {name: member.take(len(batch.records)) for name, member in beside.items()}
        columns = {
            name: values.reshape(np.shape(batch.records)) if name == "layout" else values.tolist()
            for name, values in rows.items()
        }
        yield described(batch, columns, settings)
    require_ended("positions", positions)
    for name in beside:
        require_ended(name, members[name])


def _file_size(stream: BinaryIO) -> int | None:
    try:
        status = os.fstat(stream.fileno())
    except OSError:
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) else None


def _share_read(stream: BinaryIO) -> Callable[[], float]:
    size = _file_size(stream)
    return lambda: stream.tell() / size if size else 0.0
