"""What single clues settle, found for the whole board at once. It is a fast path for the classic rule on squares.

A set of cells is one integer with a byte for each cell, so that a few shifts and additions count the members around
every cell.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from cspmine.board.position import COVERED, FLAG, Position
from cspmine.model.marks import IS_CODE, SETTLED_SAFE
from cspmine.model.propagation import UnsatisfiableError

_WITH_KIND = bytes(
    [code | ((code < COVERED) << 4) | ((code == COVERED) << 5) | ((code == FLAG) << 6) for code in range(256)]
)
_IS_NOT_ZERO = bytes([byte > 0 for byte in range(256)])
_FEW_CELLS = 1000  # too few for leaving rows out to pay
_MOST_ROUNDS = 40  # a round costs the whole board, so a long chain is better followed clue by clue


class Propagated(NamedTuple):
    """`marks` are the position's codes with the settled cells marked, and `mines` counts the flags and settled mines.

    `unknown` and `needs` have a byte for each cell of the rows in play, which begin at index `start`. A clue that still
    touches unknown cells has in `needs` one more than the mines among them.
    `is_finished` says that no single clue settles any more.
    """

    marks: bytes
    mines: int
    covered: int
    start: int
    counter: NeighbourCounter
    unknown: int
    needs: int
    is_finished: bool

    def clues_changed(self, before: Propagated | None) -> Iterator[tuple[int, int]]:
        """The index and byte of `needs` of each clue whose constraint is not as it was `before`, on the same rows."""
        size, changes = self.counter.size, self.needs
        if before:
            live = ((self.needs + 127 * self.counter.ones) >> 7) & self.counter.ones
            changes = (changes ^ before.needs) | (self.counter.around(self.unknown ^ before.unknown) & (255 * live))
        needs, find = self.needs.to_bytes(size, "little"), changes.to_bytes(size, "little").translate(_IS_NOT_ZERO).find
        place = -1
        while (place := find(1, place + 1)) >= 0:
            yield self.start + place, needs[place]


def propagated(position: Position) -> Propagated:
    """Raises `UnsatisfiableError` if single clues show a contradiction."""
    grid, codes = position.grid, position.codes
    start, stop = _rows_in_play(position)
    rows = codes[start:stop]
    counter = _neighbour_counter(grid.width, len(rows) // grid.width, grid.torus)
    around, ones = counter.around, counter.ones
    cells = _number(rows.translate(_WITH_KIND))
    clues, covered, flags = (cells >> 4) & ones, (cells >> 5) & ones, (cells >> 6) & ones
    numbers, unknown, mines = cells & (15 * clues), covered, flags

    # Each byte is 127 over the mines, or the safe cells, that a clue lacks. So its top bit says that it lacks some.
    bias = 127 * ones
    mines_lacking = bias + numbers - (mines and around(mines))
    safe_lacking = bias + around(unknown | mines) - numbers
    safe = 0
    for _ in range(_MOST_ROUNDS):
        if mined := unknown & ((bias + around(clues ^ (clues & (safe_lacking >> 7)))) >> 7):
            unknown ^= mined
            mines |= mined
            mines_lacking -= around(mined)
        elif safe:  # the last round's were all that these mines show
            safe = 0
            break
        safe = unknown & ((bias + around(clues ^ (clues & (mines_lacking >> 7)))) >> 7)
        if not safe:
            break
        unknown ^= safe
        safe_lacking -= around(safe)
    if (clues & (((mines_lacking + ones) & (safe_lacking + ones)) >> 7)) != clues:
        raise UnsatisfiableError

    live = clues & ((bias + around(unknown)) >> 7)
    needs = (mines_lacking & (255 * live)) - 126 * live
    marked_rows = (cells & (15 * ones)) + (covered ^ unknown) * (SETTLED_SAFE - COVERED) + (mines ^ flags)
    marks = codes[:start] + marked_rows.to_bytes(len(rows), "little") + codes[stop:]
    left = unknown.bit_count() + len(codes) - len(rows)
    return Propagated(marks, mines.bit_count(), left, start, counter, unknown, needs, not safe)


def first_single_clue(position: Position) -> int | None:
    """The first clue beside a covered cell that lacks no mine, or else the first that lacks no safe cell."""
    grid = position.grid
    counter = _neighbour_counter(grid.width, grid.height, grid.torus)
    around, ones = counter.around, counter.ones
    cells, bias = _number(position.codes.translate(_WITH_KIND)), 127 * ones
    clues, covered, flags = (cells >> 4) & ones, around((cells >> 5) & ones), around((cells >> 6) & ones)
    numbers, live = cells & (15 * clues), clues & ((bias + covered) >> 7)
    for lacking in (bias + numbers - flags, bias + covered + flags - numbers):
        if found := live ^ (live & (lacking >> 7)):
            return (found & -found).bit_length() // 8
    return None


class NeighbourCounter:
    def __init__(self, width: int, height: int, torus: bool) -> None:
        self.size = width * height
        self.ones = _number(b"\1" * self.size)
        self._first_column = _number(b"\1".ljust(width, b"\0") * height)
        self._last_column = self._first_column << (8 * (width - 1))
        self._but_first, self._but_last = self.ones ^ self._first_column, self.ones ^ self._last_column
        self._board = 255 * self.ones
        self._row, self._other_rows = 8 * width, 8 * width * (height - 1)
        self._torus = torus

    def around(self, cells: int) -> int:
        """For each cell, how many of `cells` lie in the 3x3 block around it."""
        across = cells + ((cells & self._but_last) << 8) + ((cells & self._but_first) >> 8)
        if not self._torus:
            return (across + (across << self._row) + (across >> self._row)) & self._board
        across += ((cells & self._first_column) << (self._row - 8)) + ((cells & self._last_column) >> (self._row - 8))
        wrapped = (across << self._other_rows) + (across >> self._other_rows)
        return (across + (across << self._row) + (across >> self._row) + wrapped) & self._board


_neighbour_counter = lru_cache(maxsize=64)(NeighbourCounter)


def _rows_in_play(position: Position) -> tuple[int, int]:
    """The span of cells that leaves out the rows, above and below, that no open or flagged cell touches."""
    codes, width = position.codes, position.grid.width
    if len(codes) <= _FEW_CELLS:  # and the span stays the same from move to move
        return 0, len(codes)
    covered = codes.translate(IS_CODE[COVERED])
    first, last = covered.find(0), covered.rfind(0)
    if position.grid.torus or first < 0:
        return 0, len(codes)
    return max(first // width - 1, 0) * width, min((last // width + 2) * width, len(codes))


_number = partial(int.from_bytes, byteorder="little")
