"""Positions given as lists of rows, and `.npy` files."""

import io
import re
import warnings
from collections.abc import Sequence
from functools import partial
from tokenize import TokenError
from typing import Any

from cspmine.base.errors import InputError
from cspmine.board.position import Position
from cspmine.formats.reading import Options, Reading
from cspmine.formats.stated_totals import note_mentioned_total, with_stated_totals
from cspmine.formats.text import MAX_LINE_LENGTH, plain_characters, quoted
from cspmine.formats.typed.meanings import Cells
from cspmine.formats.typed.symbols import EMPTY, SPACE, canonical
from cspmine.formats.typed.tokenizer import cut

NPY_MAGIC = b"\x93NUMPY"


def matrix_position(
    matrix: Any, options: Options, around: Sequence[str] = (), total: int | None = None, sized: bool = False
) -> Position:
    """The position in a list of rows, each a string or a list of values. The lines `around` may state a total."""
    if isinstance(matrix, list) and len(matrix) == 1 and isinstance(matrix[0], list):
        matrix = matrix[0] if matrix[0] and isinstance(matrix[0][0], list) else matrix
    if not isinstance(matrix, list) or not matrix:
        raise InputError(f"a board is a list of rows, not {quoted(matrix)}")
    options.grid(3, max(len(matrix), 3))
    if all(isinstance(row, str) for row in matrix) and (SPACE in options.symbols or _has_blank_cells(matrix)):
        matrix = [row.replace(" ", SPACE) for row in matrix]
    grid = options.grid(len(_cells(matrix[0], 1, options)), len(matrix))
    rows = []
    for number, row in enumerate(matrix, 1):
        rows.append(_cells(row, number, options))
        if len(rows[-1]) != grid.width:
            raise InputError(f"row {number} has {len(rows[-1])} cells, but row 1 has {grid.width}")
    with_total = partial(with_stated_totals, texts=around, total=total)
    position = Cells(rows, options).read(lambda row, column: f"row {row + 1}, column {column + 1}", with_total, sized)
    note_mentioned_total(position, enumerate(around, 1), options)
    return position


def _has_blank_cells(rows: list[str]) -> bool:
    """Whether strings of one length are packed cells, with spaces that fall where other rows have cells."""
    if " " not in "".join(rows):
        return False
    gaps = {tuple(at for at, mark in enumerate(row[:MAX_LINE_LENGTH]) if mark == " ") for row in rows}
    separated = all(re.fullmatch(r"(\s*+(-1|1[01]|\S)(\s|$))++\s*", row) for row in rows)
    separated = separated and len({len(row.split()) for row in rows}) == 1
    return len(set(map(len, rows))) == 1 and len(gaps) > 1 and not separated and not re.search("[,;|]", rows[0])


def _cells(row: Any, number: int, options: Options) -> tuple[str, ...]:
    if not isinstance(row, str | list):
        raise InputError(f"row {number} must be a list of cells or a string, not {quoted(row)}")
    if len(row) > MAX_LINE_LENGTH:
        options.grid(len(row), number)
    if isinstance(row, str):
        return cut(number, plain_characters(row).replace("\n", " ").replace("\r", " "), options.symbols).cells
    return tuple(SPACE if value == " " and SPACE in options.symbols else _symbol(value) for value in row)


def _symbol(value: Any) -> str:
    if value is None:
        return EMPTY
    if isinstance(value, str):
        return canonical(plain_characters(value).strip())
    return canonical(quoted(value))


def npy_header(stream: io.BytesIO, kinds: str = "iuf") -> tuple[tuple[int, ...], bool, Any]:
    """The shape, Fortran order and dtype, judged before any data is loaded. Nothing is ever unpickled."""
    import numpy as np  # slow to import, and text has no need of it

    try:
        with warnings.catch_warnings(action="ignore"):
            version = np.lib.format.read_magic(stream)
            read_header = (
                np.lib.format.read_array_header_1_0 if version == (1, 0) else np.lib.format.read_array_header_2_0
            )
            shape, fortran_order, dtype = read_header(stream)
    except (ValueError, TypeError, SyntaxError, TokenError, RecursionError, MemoryError, OverflowError, LookupError):
        raise InputError("this is not a .npy file, or its header is damaged") from None
    if dtype.hasobject:
        raise InputError("this .npy file holds pickled objects, which are never loaded; save an array of numbers")
    if dtype.kind not in kinds:
        raise InputError(f"a .npy file must hold integers or whole-valued floats, not {quoted(str(dtype))}")
    return shape, fortran_order, dtype


def read_npy(data: bytes, options: Options) -> Reading:
    import numpy as np

    stream = io.BytesIO(data)
    shape, fortran_order, dtype = npy_header(stream)
    if len(shape) < 2 or shape[:-2] not in ((), (1,)):
        raise InputError(f"the array has the shape {quoted(shape)}, but one position has the shape (height, width)")
    grid = options.grid(shape[-1], shape[-2])
    if len(data) - stream.tell() != grid.size * dtype.itemsize:
        raise InputError(
            f"the .npy header calls for {grid.size * dtype.itemsize} bytes, but {len(data) - stream.tell()} follow"
        )
    values = np.frombuffer(data, dtype, offset=stream.tell()).reshape(shape[-2:], order="F" if fortran_order else "C")
    with np.errstate(all="ignore"):
        return Reading(matrix_position(values.astype(float).tolist(), options))
