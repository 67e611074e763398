"""Labels as JSON Lines, and as a .npz file written in flat memory."""

import json
import pickle
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, BinaryIO

import numpy as np

from cspmine.base.schema import SCHEMA
from cspmine.datasets.batches import Block
from cspmine.datasets.labels import ARRAYS, BLANKS, Labels, joined, padded

_PIECE_CELLS = 1_000_000  # after padding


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


def write_npz(parts: Iterable[Labels], stream: BinaryIO, scratch: Path) -> None:
    """An archive holds one array after another, each with its shape first, so the parts wait in files in `scratch`."""
    with ExitStack() as stack:
        spools = {name: stack.enter_context(tempfile.TemporaryFile(dir=scratch)) for name in ARRAYS}
        count = height = width = part_count = 0
        for part in parts:
            for name, spool in spools.items():
                pickle.dump(getattr(part, name), spool)
            height, width = map(max, (height, width), part.safe.shape[1:])
            count, part_count = count + len(part), part_count + 1
        empty = joined([], (height, width))
        with zipfile.ZipFile(stream, "w") as archive:
            for name, spool in spools.items():
                model = getattr(empty, name)
                with spool, archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                    header = {"descr": model.dtype.str, "fortran_order": False, "shape": (count, *model.shape[1:])}
                    np.lib.format.write_array_header_1_0(member, header)
                    _copy(spool, part_count, member, (height, width), BLANKS.get(name))


def _copy(spool: IO[bytes], part_count: int, member: IO[bytes], shape: tuple[int, int], blank: Any) -> None:
    step = _PIECE_CELLS // max(shape[0] * shape[1], 1)
    spool.seek(0)
    for _ in range(part_count):
        values = pickle.load(spool)  # our own nameless file; np.load costs ten times as much for a small part
        for first in range(0, len(values), step):
            piece = values[first : first + step]
            member.write((piece if blank is None else padded(piece, shape, blank)).tobytes())
