"""Parquet files, through pyarrow. A row is a position, and a grid is a list of its cells in reading order."""

from collections.abc import Iterator, Mapping
from typing import IO, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from cspmine.base.errors import InputError
from cspmine.base.extras import import_extra
from cspmine.datasets.batches import Batch, batch_length, checked_totals
from cspmine.datasets.compressed_arrays import read_parts

PARQUET_MAGIC = b"PAR1"

_GROUP_BYTES = 32_000_000  # a writer holds the description of every row group, so they must not be small
_READ_BUFFER = 1 << 20
_STORAGE = {"compression": "zstd", "use_dictionary": False, "write_statistics": False, "write_page_checksum": True}


def arrow() -> tuple[Any, Any]:
    return import_extra("pyarrow", "parquet"), import_extra("pyarrow.parquet", "parquet")


def write_parquet(spool: IO[bytes], sink: BinaryIO, constants: Mapping[str, NDArray[Any]]) -> None:
    """Write the parts in `spool`, of which there is at least one. The constants become the file's metadata."""
    pa, pq = arrow()
    tables = (_table({name: packed.unpacked() for name, packed in part.items()}) for part in read_parts(spool))
    group = [next(tables)]
    schema = group[0].schema.with_metadata({name: str(value) for name, value in constants.items()})
    with pq.ParquetWriter(sink, schema, **_STORAGE) as writer:
        size = group[0].nbytes
        for table in tables:
            if size > _GROUP_BYTES:
                writer.write_table(pa.concat_tables(group))
                group, size = [], 0
            group.append(table)
            size += table.nbytes
        writer.write_table(pa.concat_tables(group))


def _table(arrays: dict[str, NDArray[Any]]) -> Any:
    pa, _ = arrow()
    count, height, width = arrays["safe"].shape
    heights, widths = arrays.pop("shapes", np.full((count, 2), (height, width))).astype(np.int32).T
    offsets = np.concatenate([[0], np.cumsum(heights * widths)]).astype(np.int32)
    inside: Any = ...
    if offsets[-1] < arrays["safe"].size:  # leave the padding out
        inside = (np.arange(height)[:, None] < heights[:, None, None]) & (np.arange(width) < widths[:, None, None])

    def column(values: NDArray[Any]) -> Any:
        if values.ndim == 1:
            return pa.array(values)
        item = pa.field("element", pa.from_numpy_dtype(values.dtype), nullable=False)
        return pa.ListArray.from_arrays(offsets, pa.array(values[inside].ravel()), type=pa.list_(item))

    return pa.table({name: column(values) for name, values in {"height": heights, "width": widths, **arrays}.items()})


def parquet_batches(stream: BinaryIO, with_totals: bool) -> tuple[bytes | None, Iterator[Batch]]:
    """The file's settings, if it is a data set, and the records in its column `positions`."""
    pa, pq = arrow()
    damaged = "this Parquet file cannot be read: {}".format
    try:
        file = pq.ParquetFile(stream, buffer_size=_READ_BUFFER, pre_buffer=False, page_checksum_verification=True)
    except (pa.ArrowException, OSError) as error:
        raise InputError(damaged(error)) from None
    names = file.schema_arrow.names
    if "positions" not in names:
        raise InputError(f'a Parquet file needs a column "positions", but this one has {", ".join(names):.200}')
    columns = [name for name in ("positions", "height", "width", *["mines"] * with_totals) if name in names]

    def batches() -> Iterator[Batch]:
        first = 0
        try:
            for rows in file.iter_batches(_batch_length(file), columns=columns, use_threads=False):
                totals = checked_totals(rows["mines"].to_pylist(), first) if "mines" in columns else None
                yield Batch(first, _records(rows), (first + len(rows)) / file.metadata.num_rows, totals)
                first += len(rows)
        except (pa.ArrowException, OSError) as error:
            raise InputError(damaged(error)) from None

    return (file.schema_arrow.metadata or {}).get(b"settings"), batches()


def _batch_length(file: Any) -> int:
    """By the mean size of a position in the first row group."""
    if not file.metadata.num_rows:
        return 1
    group = file.metadata.row_group(0)
    return batch_length(max(group.column(at).num_values for at in range(group.num_columns)) // (group.num_rows or 1), 1)


def _records(rows: Any) -> Any:
    """One array if the rows are all sound and of one size. Otherwise a list, in which each is judged by itself."""
    grids = rows["positions"]
    item = getattr(grids.type, "value_type", None)
    if hasattr(item, "value_type"):
        return grids.to_pylist()
    if item is None or not {"height", "width"} <= set(rows.schema.names):
        raise InputError('"positions" must hold a list of rows, or a list of cells beside columns "height" and "width"')
    sides = list(zip(rows["height"].to_pylist(), rows["width"].to_pylist(), strict=True))
    lengths = grids.value_lengths().to_pylist()
    cells = grids.flatten()
    if len(set(sides)) == len(set(lengths)) == 1 and not cells.null_count and _fits(lengths[0], *sides[0]):
        return cells.to_numpy(zero_copy_only=False).reshape(len(rows), *sides[0])
    return [
        np.reshape(values, shape) if _fits(length, *shape) else InputError("its cells do not fill its height and width")
        for values, length, shape in zip(grids.to_pylist(), lengths, sides, strict=True)
    ]


def _fits(length: int | None, height: object, width: object) -> bool:
    return isinstance(height, int) and isinstance(width, int) and height > 0 and length == height * width > 0
