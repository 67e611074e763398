"""The formats that labels and data sets are written in."""

import json
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from cspmine.base.errors import InputError
from cspmine.base.schema import SCHEMA
from cspmine.datasets.batches import BATCH_CELLS, Block
from cspmine.datasets.compressed_arrays import Parts, pack_part, part_bytes
from cspmine.datasets.labels import ARRAYS, Labels, joined
from cspmine.datasets.npz import write_npz
from cspmine.datasets.parquet import arrow, write_parquet

ArrayWriter = Callable[[Parts, BinaryIO, Mapping[str, NDArray[Any]]], None]
"""Writes the parts to a file, with some constants."""


def array_writer(path: Path, choices: str = ".npz or .parquet") -> ArrayWriter:
    """The writer that a file's name asks for. A missing extra is found now, and not after the work."""
    if path.suffix.lower() == ".npz":
        return write_npz
    if path.suffix.lower() != ".parquet":
        raise InputError(f"cannot tell the format from the name {path}: end it in {choices}")
    arrow()
    return write_parquet


def spooled(parts: list[Labels]) -> bytes:
    """Labels as a spool holds them. Small parts are joined, as far as their padding stays small."""
    groups: list[list[Labels]] = [[]]
    count = height = width = 0
    for part in parts:
        count, height, width = count + len(part), max(height, part.safe.shape[1]), max(width, part.safe.shape[2])
        if groups[-1] and count * height * width > 2 * BATCH_CELLS:
            groups.append([])
            count, height, width = part.safe.shape
        groups[-1].append(part)
    wholes = (group[0] if len(group) == 1 else joined(group) for group in groups)
    return b"".join(part_bytes(pack_part({name: getattr(whole, name) for name in ARRAYS})) for whole in wholes)


def json_lines(block: Block, labels: Labels, places: Iterator[dict[str, int]]) -> bytes:
    """A line for each record, which begins with the next of `places`."""
    records = ({"schema": SCHEMA, **next(places), **_record(block, labels, row)} for row in range(len(labels)))
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records).encode()


def _record(block: Block, labels: Labels, row: int) -> dict[str, Any]:
    status, chances = str(labels.status[row]), labels.probabilities[row]
    read, possible = status != "invalid", status in ("ok", "undecided")
    weighed = status == "ok" and block.totals[row] is not None
    return {
        "status": status,
        "width": block.grid.width if read else None,
        "height": block.grid.height if read else None,
        "mines": block.totals[row],
        "probabilities": np.where(np.isnan(chances), np.array(None), chances).tolist() if weighed else None,
        "safe": labels.safe[row].tolist() if possible else None,
        "mined": labels.mined[row].tolist() if possible else None,
        "error": block.error,
    }
