"""NumPy arrays as cell codes."""

from contextlib import nullcontext
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cspmine.base.arguments import whole_number
from cspmine.base.errors import InputError
from cspmine.board.grid import Grid
from cspmine.board.matrix_values import ELEVEN_IN_DOUBT, flags_can_be_elevens, usual_codes
from cspmine.board.position import COVERED, FLAG, NUMBERLESS

_SHAPES = {2: "(height, width)", 3: "(positions, height, width)"}
_UNKNOWN = 255
_MINUS_ONE = 255  # as a byte

_checked_grid = lru_cache(maxsize=16)(Grid)  # an agent asks about the same size again and again


def array_codes(
    array: Any, *, covered: float | None = None, flag: float | None = None, ndim: int = 2
) -> NDArray[np.uint8]:
    """The `Position` code of each value, in an array of the same shape. `ndim` is 3 for a batch of positions.

    `covered` and `flag` name those values; `covered` may be NaN. Masked cells are covered.
    """
    values = array_numbers(array, ndim)
    check_names(covered, flag)
    codes = _looked_up(values, covered, flag)
    if np.ma.isMaskedArray(array):
        codes[np.ma.getmaskarray(array)] = COVERED
    found = codes.tobytes()  # searching bytes is far quicker than any call of NumPy
    if _UNKNOWN in found:
        place = np.unravel_index(codes.argmax(), codes.shape)
        raise InputError(
            f"the array holds {values[place]} at {list(map(int, place))}, which is not a clue from 0 to 8: "
            "name the values that stand for a covered cell and a flag"
        )
    if flag is None and FLAG in found and COVERED not in found:
        grid = Grid(values.shape[-1], values.shape[-2])
        if not all(flags_can_be_elevens(grid, one.tobytes()) for one in codes.reshape(-1, grid.size)):
            raise InputError(f"{ELEVEN_IN_DOUBT}; name it as the covered value or as the flag value")
    return codes


def codes_array(codes: bytes, covered: int | None, flag: int | None) -> NDArray[np.int8]:
    """The values from which `array_codes`, given the same names, makes `codes`."""
    if NUMBERLESS in codes:
        raise InputError("an array has no value for a cell that is open and shows no number")
    if flag is None and FLAG in codes:
        if covered is not None:
            raise InputError("the position has flags: name their value too, or use without_flags()")
        covered, flag = 10, 11
    if covered is None:
        covered = 10 if flag == -1 else -1
    values = [*range(COVERED), covered] + [flag] * (flag is not None)
    for name, value in zip(("covered", "flag"), values[COVERED:], strict=False):
        if whole_number(value, f"the {name} value", -128) > 127 or values.count(value) > 1:
            raise InputError(f"the {name} value must be at most 127 and stand for nothing else, not {value}")
    return np.array(values, np.int8)[np.frombuffer(codes, np.uint8)]


def array_numbers(array: Any, ndim: int) -> NDArray[Any]:
    try:
        values = np.asarray(array)
    except (TypeError, ValueError):
        raise InputError("the array's rows are not all of one length") from None
    if values.ndim != ndim:
        raise InputError(f"the array must have the shape {_SHAPES[ndim]}, not {values.shape}")
    if values.dtype.kind not in "iuf":
        raise InputError(f"the array must hold integers or whole-valued floats, not {values.dtype}")
    _checked_grid(values.shape[-1], values.shape[-2])
    return values


def check_names(covered: float | None, flag: float | None) -> None:
    for name, value in (("covered", covered), ("flag", flag)):
        if value is not None and (isinstance(value, bool) or not isinstance(value, int | float | np.number)):
            raise InputError(f"the {name} value must be a number, not {value!r}")
    if covered is not None and covered == flag:
        raise InputError(f"{covered} cannot stand for both a covered cell and a flag")


def _looked_up(values: NDArray[Any], covered: float | None, flag: float | None) -> NDArray[np.uint8]:
    if (small := _as_bytes(values)) is not None:
        table = _byte_table(_MINUS_ONE in small, covered, flag)
        return np.frombuffer(small.translate(table), np.uint8).reshape(values.shape)
    codes = np.full(values.shape, _UNKNOWN, np.uint8)
    for value, code in _meanings((values == -1).any(), covered, flag).items():
        codes[np.isnan(values) if value != value else values == value] = code
    return codes


def _as_bytes(values: NDArray[Any]) -> bytearray | None:
    """A signed byte for each value, if that loses nothing."""
    if values.dtype == np.int8:
        return bytearray(values.tobytes())
    with np.errstate(invalid="ignore") if values.dtype.kind == "f" else nullcontext():
        small = values.astype(np.int8)
    found = bytearray(small.tobytes())
    wrapped = values.dtype.kind == "u" and not found.isascii()  # 255 would come back from -1 unchanged
    return found if not wrapped and small.astype(values.dtype).tobytes() == values.tobytes() else None


@lru_cache(maxsize=16)
def _byte_table(has_minus_one: bool, covered: float | None, flag: float | None) -> bytes:
    meanings = _meanings(has_minus_one, covered, flag)
    return bytes(meanings.get(value, _UNKNOWN) for value in (*range(128), *range(-128, 0)))


def _meanings(has_minus_one: bool, covered: float | None, flag: float | None) -> dict[float, int]:
    usual = usual_codes([-1] if flag != -1 and has_minus_one else [])
    named = {value: code for value, code in ((covered, COVERED), (flag, FLAG)) if value is not None}
    # A named covered value means another program's convention, in which 10 and 11 may mean anything.
    kept = [code for code in usual.values() if code < COVERED or (covered is None and code not in named.values())]
    meanings: dict[float, int] = {value: code for value, code in usual.items() if code in kept}
    return meanings | named
