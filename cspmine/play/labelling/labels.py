"""The labels of a block of positions: by the kernel, and by the solver path where a position is too wide for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cspmine.board.budget import Budget, Meter, Watch
from cspmine.board.grid import Grid
from cspmine.board.position import Position
from cspmine.kernel.counter import COUNTED, IMPOSSIBLE, TOO_WIDE
from cspmine.kernel.labels import label_codes
from cspmine.play.labelling.batches import Block

STATUSES = ("ok", "contradiction", "undecided", "invalid")
BLANKS: dict[str, Any] = {"probabilities": np.nan, "safe": False, "mined": False}
"""The arrays with a value for each cell, and what they hold where there is nothing to say."""


@dataclass(frozen=True, eq=False)
class Labels:
    """Arrays with an entry for each position. Smaller positions are padded below and to the right.

    `status` is "ok", "contradiction", "undecided" (too hard to count within the budget) or "invalid" (unreadable, for
    the reason in `errors`). `probabilities` is NaN on open cells and wherever the status is not "ok"; a trusted flag
    has 1. The masks `safe` and `mined` hold only what is proved, and leave flags out. `shapes` holds (height, width).
    """

    status: NDArray[np.str_]
    probabilities: NDArray[np.float64]
    safe: NDArray[np.bool_]
    mined: NDArray[np.bool_]
    shapes: NDArray[np.uint8]
    errors: Mapping[int, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.status)


def compile_labelling() -> None:
    """Compile in this process, so that workers find the kernel on disk."""
    label_codes(Grid(1, 1), np.zeros((0, 1), np.uint8), np.zeros(0, np.int64))


def label_block(block: Block, budget: Budget, watch: Watch) -> Labels:
    grid, count = block.grid, len(block.codes)
    status = np.full(count, "invalid", np.array(STATUSES).dtype)
    if block.error is not None:
        blanks = {name: np.full((1, 0, 0), blank) for name, blank in BLANKS.items()}
        return Labels(status, **blanks, shapes=np.zeros((1, 2), np.uint8), errors={0: block.error})
    # Any total above the number of cells is as impossible as the next, and this one fits the kernel's integers.
    totals = [-1 if total is None else min(total, grid.size + 1) for total in block.totals]
    found = label_codes(grid, block.codes, np.array(totals, np.int64))
    status[found.status == COUNTED], status[found.status == IMPOSSIBLE] = "ok", "contradiction"
    chances, safe, mined = (
        values.reshape(count, grid.height, grid.width) for values in (found.chances, found.safe, found.mined)
    )
    labels = Labels(status, chances, safe, mined, np.full((count, 2), (grid.height, grid.width), np.uint8))
    for row in np.flatnonzero(found.status == TOO_WIDE).tolist():
        _ask_solver(Position(grid, block.codes[row].tobytes(), block.totals[row]), labels, row, budget, watch)
    return labels


def _ask_solver(position: Position, labels: Labels, row: int, budget: Budget, watch: Watch) -> None:
    from cspmine.analysis.analyze import analyze  # its solvers are slow to import, and seldom needed

    analysis = analyze(position, method="exact", budget=budget, watch=watch)
    Meter(Budget(time_limit=None), watch).check()
    labels.status[row] = analysis.status
    if analysis.status == "ok" and analysis.probabilities is not None:
        labels.probabilities[row] = analysis.probabilities.to_numpy()
    for mask, cells in ((labels.safe, analysis.safe), (labels.mined, analysis.mined)):
        for cell in cells:
            mask[row][cell] = True


def padded(values: NDArray[Any], shape: tuple[int, int], blank: Any) -> NDArray[Any]:
    if values.shape[1:] == shape:
        return values
    margins = [(0, 0), (0, shape[0] - values.shape[1]), (0, shape[1] - values.shape[2])]
    return np.pad(values, margins, constant_values=blank)


def joined(parts: list[Labels], least_shape: tuple[int, int] = (0, 0)) -> Labels:
    shapes = np.concatenate([np.zeros((0, 2), np.uint8), *(part.shapes for part in parts)])
    height, width = np.maximum(shapes.max(axis=0, initial=0), least_shape).tolist()
    grids = {
        name: np.concatenate(
            [np.full((0, height, width), blank), *(padded(getattr(p, name), (height, width), blank) for p in parts)]
        )
        for name, blank in BLANKS.items()
    }
    firsts = np.cumsum([0, *map(len, parts)]).tolist()
    errors = {
        first + row: text for first, part in zip(firsts, parts, strict=False) for row, text in part.errors.items()
    }
    status = np.concatenate([np.array(STATUSES)[:0], *(part.status for part in parts)])
    return Labels(status, **grids, shapes=shapes, errors=errors)
