"""The kernel's code for each cell. A triangle shows up to 12, so the other codes lie higher than a position's."""

import numpy as np

from cspmine.base.errors import InputError
from cspmine.board.grid import Grid
from cspmine.board.position import Position
from cspmine.board.shown import Clue
from cspmine.kernel.structs import Codes, Ints

MOST_SIDES = 12
"""The most neighbours that a cell can have. The codes up to this are clues."""

COVERED, FLAG, NUMBERLESS = range(MOST_SIDES + 1, MOST_SIDES + 4)

_OURS = bytes([COVERED, FLAG, NUMBERLESS])
_THEIRS = Position.from_rows(["?FS"]).codes
_LARGE = range(min(_THEIRS), COVERED)  # the clues that a position keeps in `special`
_NUMBER_OF = {Clue(str(number)): number for number in range(COVERED)}
_FROM_POSITION = bytes.maketrans(_THEIRS, _OURS)
_TO_POSITION = bytes.maketrans(_OURS + bytes(_LARGE), _THEIRS + _THEIRS[-1:] * len(_LARGE))


def kernel_codes(position_codes: Ints) -> Ints:
    """A new array of the same shape. It is writable, since to Numba a read-only array is of another type."""
    translated = bytearray(position_codes.astype(np.uint8, copy=False).tobytes().translate(_FROM_POSITION))
    return np.ndarray(position_codes.shape, np.uint8, translated)


def codes_of(position: Position) -> Codes:
    """Refuses a position that says more than codes can."""
    codes = kernel_codes(np.frombuffer(position.codes, np.uint8))
    plain = all(clue in _NUMBER_OF and codes[index] == NUMBERLESS for index, clue in position.special.items())
    if position.rules or position.groups or position.cut or not plain:
        raise InputError("the kernel takes only whole boards on which every clue counts its neighbours")
    for index, clue in position.special.items():
        codes[index] = _NUMBER_OF[clue]
    return codes


def position_of(codes: Codes, grid: Grid, mines: int | None) -> Position:
    large = np.flatnonzero((codes >= _LARGE.start) & (codes < _LARGE.stop)).tolist()
    special = {index: Clue(str(codes[index])) for index in large}
    return Position(grid, codes.tobytes().translate(_TO_POSITION), mines, special=special)
