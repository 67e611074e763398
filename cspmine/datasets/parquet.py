"""Parquet files, through pyarrow. A row is a position, and a grid is a list of its cells in reading order."""

from base64 import b64decode
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from cspmine.base.errors import InputError
from cspmine.base.extras import import_extra
from cspmine.datasets.batches import Batch, batch_length, without_channel
from cspmine.datasets.compressed_arrays import Parts
from cspmine.datasets.tables import damage_refused, described, wanted_columns
from cspmine.formats.reading import Options

PARQUET_MAGIC = b"PAR1"

_GROUP_BYTES = 32_000_000  # a writer holds the description of every row group, so they must not be small
_READ_BUFFER = 1 << 20
_ROWS_TO_SIZE_BY = 64
_KNOWN_COLUMNS = ("positions", "height", "width", "mines", "torus")
_STORAGE = {"compression": "zstd", "use_dictionary": False, "write_statistics": False, "write_page_checksum": True}


def arrow() -> tuple[Any, Any]:
    return import_extra("pyarrow", "parquet"), import_extra("pyarrow.parquet", "parquet")


def write_parquet(parts: Parts, sink: BinaryIO, constants: Mapping[str, NDArray[Any]]) -> None:
    """There is at least one part. The constants become the file's metadata."""
    pa, pq = arrow()
    tables = (_table({name: packed.unpacked() for name, packed in part.items()}) for part in parts())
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


def parquet_batches(stream: BinaryIO, options: Options) -> Iterator[Batch]:
    """The records in the column "positions", with what the other columns say of them."""
    pa, pq = arrow()
    with damage_refused("this Parquet file cannot be read", pa.ArrowException):
        file = pq.ParquetFile(stream, buffer_size=_READ_BUFFER, pre_buffer=False, page_checksum_verification=True)
        _check_schema(file)
        names, count = file.schema_arrow.names, file.metadata.num_rows
        if "positions" not in names:
            raise InputError(f'a Parquet file needs a column "positions", but this one has {", ".join(names):.200}')
        beside = wanted_columns(names, options)
        read = [name for name in names if name in ("positions", "height", "width", *beside)]
        if len(set(read)) < len(read):
            raise InputError(f'two columns are named "{max(read, key=read.count)}"')
        settings, first = (file.schema_arrow.metadata or {}).get(b"settings"), 0
        for rows in file.iter_batches(_batch_length(file), columns=read, use_threads=False):
            rows.validate(full=True)
            if (records := _grids(rows, "positions")) is None:
                raise InputError(
                    '"positions" must hold a tensor, a list of rows, or a list of cells beside "height" and "width"'
                )
            columns = {name: _grids(rows, name) if name == "layout" else rows[name].to_pylist() for name in beside}
            batch = Batch(first, records, (first + len(rows)) / max(count, 1))
            yield described(batch, {name: each for name, each in columns.items() if each is not None}, settings)
            first += len(rows)
        if first != count:
            raise InputError(f"this Parquet file is damaged: it should have {count} rows, but has {first}")


def _check_schema(file: Any) -> None:
    """The footer has no checksum, but Arrow keeps a second copy of the schema in it."""
    pa, _ = arrow()
    copy = (file.metadata.metadata or {}).get(b"ARROW:schema")
    fields = pa.ipc.read_schema(pa.py_buffer(b64decode(copy))) if copy else []
    if len(fields) == len(file.schema_arrow):  # or else another program has changed the columns
        for field, found in zip(fields, file.schema_arrow, strict=True):
            if field.name in _KNOWN_COLUMNS and (field.name, field.nullable) != (found.name, found.nullable):
                raise InputError(f'this Parquet file is damaged: its two descriptions of "{field.name}" differ')


def _batch_length(file: Any) -> int:
    """By the mean size of the first positions. Asking for a damaged column's metadata would abort the process."""
    for rows in file.iter_batches(_ROWS_TO_SIZE_BY, columns=["positions"], use_threads=False):
        cells = getattr(rows[0], "storage", rows[0])
        while _is_list(cells.type):
            cells = cells.flatten()
        return batch_length(len(cells) // max(len(rows), 1), 1)
    return 1


def _grids(rows: Any, name: str) -> Any:
    """One array if the rows are all sound and of one size, or else a list in which each is judged by itself.

    None if the column holds no grids.
    """
    pa, _ = arrow()
    kind, grids = rows[name].type, getattr(rows[name], "storage", rows[name])
    if not _is_list(grids.type):
        return None
    if _is_list(grids.type.value_type):
        return grids.to_pylist()
    order: Sequence[int] = (0, 1)
    if isinstance(kind, pa.FixedShapeTensorType) and len(kind.shape) > 1:
        axes = list(kind.permutation or range(len(kind.shape)))  # the stored axis behind each that the user sees
        shown = [kind.shape[axis] for axis in axes]
        if len(without_channel((0, *shown))) != 3:
            raise InputError(f'a tensor in "{name}" must have the shape (height, width), not {tuple(shown)}')
        if len(axes) == 3:
            del axes[0 if shown[0] == 1 else 2]
        order = (0, 1) if axes[0] < axes[1] else (1, 0)
        sides = [tuple(kind.shape[axis] for axis in sorted(axes))] * len(rows)
    elif {"height", "width"} <= set(rows.schema.names):
        sides = list(zip(rows["height"].to_pylist(), rows["width"].to_pylist(), strict=True))
    else:
        return None
    lengths, cells = import_extra("pyarrow.compute", "parquet").list_value_length(grids).to_pylist(), grids.flatten()
    if set(map(_fits, lengths, sides)) == {True} and len(set(sides)) == 1 and not cells.null_count:
        whole = cells.to_numpy(zero_copy_only=False).reshape(len(rows), *sides[0])
        return whole.transpose(0, *(1 + axis for axis in order))
    unfit = InputError("its cells do not fill its height and width")
    return [
        np.reshape(values, shape).transpose(order) if _fits(length, shape) else unfit
        for values, length, shape in zip(grids.to_pylist(), lengths, sides, strict=True)
    ]


def _is_list(kind: Any) -> bool:
    pa, _ = arrow()
    return bool(pa.types.is_nested(kind)) and hasattr(kind, "value_type") and not pa.types.is_map(kind)


def _fits(length: int | None, sides: tuple[Any, ...]) -> bool:
    height, width = sides
    return type(height) is int and type(width) is int and height > 0 and length == height * width > 0
