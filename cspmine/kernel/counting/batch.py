"""Chances and forced cells for many positions on one grid."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np

from cspmine.board.grid import Grid
from cspmine.kernel.codes import COVERED, FLAG
from cspmine.kernel.compiling import compiled, entry
from cspmine.kernel.counting.counter import Counter, count, spread_chances
from cspmine.kernel.rules import apply_count
from cspmine.kernel.statuses import COUNTED, Count
from cspmine.kernel.structs import Floats, Indices, Ints, Room, Struct, holder, new
from cspmine.kernel.view import View, load, load_doubting, set_grid

_WORK_A_CALL = 5_000_000  # about a tenth of a second, after which Python can see Ctrl-C

_MOST_NODES_KEPT = 1 << 16  # a few megabytes

_Statuses = Annotated[Ints, np.uint8, 1]
CodeRows = Annotated[Ints, np.uint8, 2]
_ChanceRows = Annotated[Floats, np.float64, 2]
Masks = Annotated[Ints, np.bool_, 2]


class LabelRows(NamedTuple):
    """A row a position. `chances` is NaN on open cells and 1 on believed flags; the masks leave flags out."""

    status: _Statuses
    chances: _ChanceRows
    safe: Masks
    mined: Masks


class _Desk(Struct):
    """Room to count in, which is kept between calls unless a wide position has touched much of its memory."""

    counter: Counter
    shown: View
    most_nodes: int


def blank_labels(rows: int, cells: int) -> LabelRows:
    shape = rows, cells
    return LabelRows(np.zeros(rows, np.uint8), np.full(shape, np.nan), np.zeros(shape, bool), np.zeros(shape, bool))


def label_codes(grid: Grid, codes: Ints, mines: Sequence[int], trusting: bool = False) -> LabelRows:
    """Label each row of the kernel's codes, with its total from `mines`, where -1 stands for none.

    A row whose status is not `COUNTED` is left all NaN and false. Unless `trusting`, a flag that is not proved counts
    as a covered cell.
    """
    codes = codes.reshape(len(codes), grid.size)
    totals = np.array(mines, np.int64).reshape(len(codes))
    labels, idle = blank_labels(*codes.shape), _idle_desks(grid)
    try:
        desk = idle.pop()
    except IndexError:
        desk = _new_desk(grid)
    done = 0
    while (done := _label_some(desk, codes, totals, trusting, *labels, done)) < len(codes):
        pass
    if desk["most_nodes"][0] <= _MOST_NODES_KEPT:
        idle.append(desk)
    return labels


@lru_cache(maxsize=8)
def _idle_desks(grid: Grid) -> list[Ints]:
    """Making one costs as much as dozens of counts. A call takes its own out, so no two threads share one."""
    return []


def _new_desk(grid: Grid) -> Ints:
    desk = new(_Desk, Room(grid.size))
    set_grid(desk.shown, grid)
    return holder(desk)


@entry
def _label_some(
    desk: Annotated[Ints, _Desk, 1],
    codes: CodeRows,
    mines: Indices,
    trusting: bool,
    statuses: _Statuses,
    chances: _ChanceRows,
    safe: Masks,
    mined: Masks,
    row: int,
) -> int:
    """It takes only arrays and numbers, since passing a struct or a named tuple takes as long as a count."""
    counter, view, labels = desk[0].counter, desk[0].shown, LabelRows(statuses, chances, safe, mined)
    pause = counter.sweep.work + _WORK_A_CALL
    while row < len(codes) and counter.sweep.work < pause:
        status = _count_row(counter, view, codes[row], mines[row], trusting)
        desk[0].most_nodes = max(desk[0].most_nodes, counter.sweep.node_count)
        # A proved flag rules out no layout. Any other leaves the labels as they are too, unless the flags conflict.
        if status == COUNTED and not write_labels(counter, view, codes, labels, row):
            status = _count_row(counter, view, codes[row], mines[row], True)
            for cell in range(0 if status == COUNTED else view.size):
                labels.chances[row, cell], labels.safe[row, cell], labels.mined[row, cell] = np.nan, False, False
        labels.status[row] = status.value
        counter.sweep.work += view.size
        row += 1
    return row


@compiled
def _count_row(counter: Counter, view: View, codes: Ints, mines: int, trusting: bool) -> Count:
    if trusting:
        load(view, codes, mines)
    else:
        load_doubting(view, codes, mines)
    apply_count(view)
    return count(counter, view, mines >= 0)


@compiled
def write_labels(counter: Counter, view: View, codes: CodeRows, labels: LabelRows, row: int) -> bool:
    """Fill a blank row from the last count, and say whether every flag is a mine by it.

    The view may know more than the row's codes show.
    """
    spread_chances(counter, view)
    flags_hold = True
    for cell in range(view.size):
        if codes[row, cell] == COVERED or codes[row, cell] == FLAG:
            mined, safe = counter.mined[cell], counter.safe[cell]
            if view.shown[cell] != COVERED:
                mined, safe = (1.0, 0.0) if view.shown[cell] == FLAG else (0.0, 1.0)
            if codes[row, cell] == COVERED:
                labels.chances[row, cell] = mined
                labels.safe[row, cell], labels.mined[row, cell] = mined == 0, safe == 0
            else:
                labels.chances[row, cell] = 1.0 if safe == 0 else mined
                flags_hold &= safe == 0
    return flags_hold
