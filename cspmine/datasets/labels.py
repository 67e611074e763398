"""The labels of a block of positions: by the kernel, and by the solver path where a position is too wide for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cspmine.base.budget import UNTIMED, Budget, Meter, Watch
from cspmine.board.grid import Grid
from cspmine.board.position import COVERED, FLAG, Flags, Position
from cspmine.datasets.batches import Block
from cspmine.kernel.codes import kernel_codes
from cspmine.kernel.counting.batch import blank_labels, label_codes
from cspmine.kernel.statuses import TOO_WIDE

STATUSES = ("ok", "contradiction", "undecided", "invalid")
BLANKS: dict[str, Any] = {"probabilities": np.nan, "safe": False, "mined": False}
"""The arrays with a value for each cell, and what they hold where there is nothing to say."""
ARRAYS = ("status", "shapes", *BLANKS)

_STATUS = np.array(STATUSES).dtype
_STATUS_OF_COUNT = np.array(["ok", "contradiction", "undecided"], _STATUS)  # in the order of the kernel's `Count`


@dataclass(frozen=True, eq=False)
class Labels:
    """Arrays with an entry for each position. Smaller positions are padded below and to the right.

    `status` is "ok", "contradiction", "undecided" (too hard to count within the budget) or "invalid" (unreadable, for
    the reason in `errors`). `probabilities` is NaN on open cells and throughout a position that is not "ok" or has
    no mine total. The masks `safe` and `mined` hold only what is proved. A flag that is proved or trusted has the
    chance 1 and is in neither mask; any other counts as a covered cell. `shapes` holds (height, width).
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
    label_codes(Grid(1, 1), np.zeros((0, 1), np.uint8), [])


def label_blocks(blocks: list[Block], flags: Flags, budget: Budget, watch: Watch) -> list[Labels]:
    """The labels of each block. Those on one grid go to the kernel together, since a call costs more than a count."""
    if len(blocks) == 1 and blocks[0].error is None:
        return [_label_block(blocks[0], flags, budget, watch)]
    by_grid: dict[tuple[Grid, tuple[str, ...]], list[int]] = {}
    found = {}
    for place, block in enumerate(blocks):
        if block.error is None:
            by_grid.setdefault((block.grid, block.cut), []).append(place)
        else:
            found[place] = _invalid(block.error)
    for (grid, cut), places in by_grid.items():
        codes = np.concatenate([blocks[place].codes for place in places])
        totals = [total for place in places for total in blocks[place].totals]
        whole, first = _label_block(Block(grid, codes, totals, cut=cut), flags, budget, watch), 0
        for place in places:
            rows = slice(first, first + len(blocks[place].codes))
            found[place], first = Labels(**{name: getattr(whole, name)[rows] for name in ARRAYS}), rows.stop
    return [found[place] for place in range(len(blocks))]


def chances_of(grid: Grid, codes: NDArray[np.uint8], mines: int) -> NDArray[np.float64]:
    """The `probabilities` of positions that a game has shown."""
    return _label_block(Block(grid, codes, [mines] * len(codes)), "trust", UNTIMED, Watch()).probabilities


def _invalid(error: str) -> Labels:
    blanks = {name: np.full((1, 0, 0), blank) for name, blank in BLANKS.items()}
    return Labels(np.full(1, "invalid", _STATUS), **blanks, shapes=np.zeros((1, 2), np.uint8), errors={0: error})


def _label_block(block: Block, flags: Flags, budget: Budget, watch: Watch) -> Labels:
    grid, count = block.grid, len(block.codes)
    # Any total above the number of cells is as impossible as the next, and this one fits the kernel's integers.
    totals = [-1 if total is None else min(total, grid.size + 1) for total in block.totals]
    if block.cut:  # the kernel takes every edge for the end of the board
        found = blank_labels(count, grid.size)
        found.status[:] = TOO_WIDE
    else:
        codes = np.where(block.codes == FLAG, COVERED, block.codes) if flags == "ignore" else block.codes
        found = label_codes(grid, kernel_codes(codes), totals, flags == "trust")
    if -1 in totals:  # without a total, nothing says how to weigh the layouts
        found.chances[np.array(totals) < 0] = np.nan
    shape = count, grid.height, grid.width
    grids = found.chances.reshape(shape), found.safe.reshape(shape), found.mined.reshape(shape)
    labels = Labels(_STATUS_OF_COUNT.take(found.status), *grids, np.array([shape[1:]], np.uint8).repeat(count, 0))
    for row, status in enumerate(found.status.tolist()):
        if status == TOO_WIDE:
            position = Position(grid, block.codes[row].tobytes(), block.totals[row], block.cut)
            _ask_solver(position, flags, labels, row, budget, watch)
    return labels


def _ask_solver(position: Position, flags: Flags, labels: Labels, row: int, budget: Budget, watch: Watch) -> None:
    from cspmine.analysis.analyze import analyze  # its solvers are slow to import, and seldom needed

    analysis = analyze(position, method="exact", flags=flags, budget=budget, watch=watch)
    Meter(UNTIMED, watch).check()
    labels.status[row] = analysis.status
    if analysis.status == "ok" and analysis.probabilities is not None:
        labels.probabilities[row] = analysis.probabilities.to_numpy()
    for mask, cells in ((labels.safe, analysis.safe), (labels.mined, analysis.mined)):
        for cell in cells:
            mask[row][cell] = True


def padded(values: NDArray[Any], shape: tuple[int, int], blank: Any) -> NDArray[Any]:
    if values.shape[1:] == shape:
        return values
    larger = np.full((len(values), *shape), blank)
    larger[:, : values.shape[1], : values.shape[2]] = values
    return larger


def joined(parts: list[Labels], least_shape: tuple[int, int] = (0, 0)) -> Labels:
    if len(parts) == 1 and not parts[0].errors:
        return parts[0]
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
    status = np.concatenate([np.zeros(0, _STATUS), *(part.status for part in parts)])
    return Labels(status, **grids, shapes=shapes, errors=errors)
