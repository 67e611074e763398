"""The few operations on masks that the reader needs."""

import numpy as np
from numpy.typing import NDArray

from cspmine.board.grid import Cell

Mask = NDArray[np.bool_]
Ints = NDArray[np.intp]


def neighbours(values: NDArray[np.generic]) -> NDArray[np.intp]:
    """The eight neighbours of each entry, along a new first axis. Those outside the array are 0."""
    padded, (rows, columns) = np.pad(values.astype(np.intp), 1), values.shape
    return np.stack([padded[r : r + rows, c : c + columns] for r in range(3) for c in range(3) if (r, c) != (1, 1)])


def true_cells(mask: Mask) -> list[Cell]:
    return [(row, column) for row, column in np.argwhere(mask).tolist()]


def touching(mask: Mask) -> Mask:
    return np.asarray(neighbours(mask).any(axis=0))


def patches(mask: Mask) -> Ints:
    """The connected parts of a mask, numbered from 1. Corners connect."""
    rows, starts, ends, parts = _runs(mask)
    labels = np.zeros(mask.shape, np.intp)
    for row, start, end, part in zip(rows, starts, ends, parts, strict=True):
        labels[row, start:end] = part + 1
    return labels


def patch_boxes(mask: Mask) -> Ints:
    """The left, top, right and bottom of each connected part."""
    rows, starts, ends, parts = _runs(mask)
    boxes = np.tile([*mask.shape[::-1], 0, 0], (parts.max(initial=-1) + 1, 1))
    for side, (extreme, values) in enumerate(
        [(np.minimum, starts), (np.minimum, rows), (np.maximum, ends), (np.maximum, rows + 1)]
    ):
        extreme.at(boxes[:, side], parts, values)
    return boxes


def _runs(mask: Mask) -> tuple[Ints, Ints, Ints, Ints]:
    """The row, start and end of each run of true entries, and the number of the part that it belongs to."""
    width = mask.shape[1] + 2
    changes = np.flatnonzero(np.diff(np.pad(mask, ((0, 0), (1, 1))).ravel()))
    starts, ends = changes[::2], changes[1::2]
    first, last = np.searchsorted(ends, starts + width), np.searchsorted(starts, ends + width, "right")
    counts = last - first  # of the runs in the next row that touch each run
    upper = np.repeat(np.arange(len(starts)), counts)
    lower = np.arange(len(upper)) + np.repeat(last - counts.cumsum(), counts)
    roots = np.arange(len(starts))
    while (roots[upper] != roots[lower]).any():
        np.minimum.at(roots, np.maximum(roots[upper], roots[lower]), np.minimum(roots[upper], roots[lower]))
        while (roots[roots] != roots).any():
            roots = roots[roots]
    return starts // width, starts % width, ends % width, np.unique(roots, return_inverse=True)[1]
