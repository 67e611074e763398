"""Chances and forced cells for many positions on one grid."""

from typing import NamedTuple

import numpy as np

from cspmine.board.grid import Grid
from cspmine.board.position import COVERED, FLAG
from cspmine.kernel.compiling import entry
from cspmine.kernel.counting.counter import COUNTED, Counter, count, spread_chances
from cspmine.kernel.rules import apply_count
from cspmine.kernel.structs import Bools, Floats, Ints, new
from cspmine.kernel.view import View, load, new_view

_WORK_A_CALL = 5_000_000  # about a tenth of a second, after which Python can see Ctrl-C


class LabelRows(NamedTuple):
    """A row a position. `chances` is NaN on open cells and 1 on flags; the masks leave flags out."""

    status: Ints
    chances: Floats
    safe: Bools
    mined: Bools


def label_codes(grid: Grid, codes: Ints, mines: Ints) -> LabelRows:
    """Label each row of position codes, with its total from `mines`, where -1 stands for none.

    A row whose status is not `COUNTED` is left all NaN and false.
    """
    codes = np.require(codes, np.uint8, ["C", "W"]).reshape(len(codes), grid.size)
    mines = np.require(mines, np.int64, ["C", "W"]).reshape(len(codes))
    masks = np.zeros((2, *codes.shape), np.bool_)
    labels = LabelRows(np.zeros(len(codes), np.uint8), np.full(codes.shape, np.nan), masks[0], masks[1])
    counter, view = new(Counter), new_view(grid)
    done = 0
    while (done := _label_some(counter, view, codes, mines, labels, done)) < len(codes):
        pass
    return labels


@entry
def _label_some(counter: Counter, view: View, codes: Ints, mines: Ints, labels: LabelRows, row: int) -> int:
    pause = counter.sweep.work + _WORK_A_CALL
    while row < len(codes) and counter.sweep.work < pause:
        load(view, codes[row], mines[row])
        apply_count(view)
        labels.status[row] = count(counter, view, mines[row] >= 0)
        if labels.status[row] == COUNTED:
            spread_chances(counter, view)
            for cell in range(view.size):
                if codes[row, cell] == FLAG:
                    labels.chances[row, cell] = 1.0
                elif codes[row, cell] == COVERED:
                    mined, safe = counter.mined[cell], counter.safe[cell]
                    if view.shown[cell] != COVERED:
                        mined, safe = (1.0, 0.0) if view.shown[cell] == FLAG else (0.0, 1.0)
                    labels.chances[row, cell] = mined
                    labels.safe[row, cell], labels.mined[row, cell] = mined == 0, safe == 0
        counter.sweep.work += view.size
        row += 1
    return row
