"""Telling open cells from covered ones, with no knowledge of the skin.

Cells with digits show what an open cell looks like. Flags, and the cells that clues need for their mines, show what a
covered one looks like. To take an open cell for covered only loses a deduction, so doubt always falls that way.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from cspmine.formats.screenshots.marks import BLANK, FLAG, MINE, QUESTION, Marks
from cspmine.formats.screenshots.masks import Mask, neighbours, patches, touching
from cspmine.formats.screenshots.networks import SIDE, Floats

_DEPTH = np.minimum.outer(*[np.minimum(np.arange(SIDE), np.arange(SIDE)[::-1])] * 2)  # of each pixel, from the rim
_MOST_EXAMPLES = 40
_OPEN, _COVERED = 0.57, 0.45  # bounds of openness, with doubt between them
_OPEN_BY_FLAGS_ALONE = 0.68


@dataclass(frozen=True)
class Faces:
    """`openness` runs from 0, for a cell just like a covered one, to 1. The masks divide the blank cells."""

    openness: Floats
    zeros: Mask
    covered: Mask

    @property
    def look_open(self) -> Mask:
        return self.openness > _OPEN


def judge_faces(cells: Floats, marks: Marks, shape: tuple[int, int]) -> Faces:
    blank, digits, flags = (mask.reshape(shape) for mask in (marks.surely(BLANK), marks.digits, marks.surely(FLAG)))
    if not digits.any():
        return Faces(np.zeros(shape, np.float32), np.zeros(shape, bool), blank)
    looks = _looks(cells)
    from_open = _nearest(looks, digits).reshape(shape)
    parts = patches(blank)
    needed = _needed(np.where(digits, marks.kinds.reshape(shape), 0), parts, from_open)
    if not needed[1:-1, 1:-1].any():  # a flag's own glyph makes it a poor example, and a zero touches no mine
        needed |= blank & touching(flags | marks.surely(MINE).reshape(shape))
    if needed.any():  # a misread clue, or a cut edge, can point to a zero
        needed &= from_open > 0.4 * np.percentile(from_open[needed], 70)
    from_covered = _nearest(looks, needed | flags).reshape(shape)
    openness = (from_covered + 0.5) / (from_covered + from_open + 1)
    zeros = np.zeros(shape, bool)
    covered = blank & (openness < _OPEN)
    border = touching(digits)
    for number in range(1, parts.max() + 1):
        part = parts == number
        vote = np.median(openness[part & border]) if (part & border).any() else 0
        if vote > (_OPEN if needed.any() else _OPEN_BY_FLAGS_ALONE):
            zeros |= part & (openness > _COVERED)
            covered &= ~part
        elif vote > _COVERED:
            covered &= ~part
        else:  # far from the examples, a gradient can take a covered cell anywhere
            covered |= part & ~(border & (openness > 0.75))
    # A game opens every neighbour of a zero, so this is a digit that was missed, or a cell that is held down.
    suspect = touching((blank & ~zeros) | marks.surely(QUESTION).reshape(shape))
    # It does leave a wrong flag standing in an opening.
    suspect |= touching(flags) & ((neighbours(zeros).sum(axis=0) < 2) | ~marks.plain.reshape(shape))
    return Faces(openness, zeros & ~suspect, covered)


def _looks(cells: Floats) -> tuple[Floats, Floats]:
    """Each cell's rim, which shows a bevel, and the colour of its face. A glyph touches neither much."""
    rims = cells[:, _DEPTH < 4].mean(axis=-1)
    return rims, np.median(cells[:, (_DEPTH >= 3) & (_DEPTH < 5)], axis=1)


def _nearest(looks: tuple[Floats, Floats], examples: Mask) -> Floats:
    """How far each cell's look is from that of the nearest example other than itself, if there is another."""
    rims, colours = looks
    indexes = np.flatnonzero(examples)
    nearest = np.full(len(rims), 60, np.float32)
    for index in indexes[:: len(indexes) // _MOST_EXAMPLES + 1]:
        # The cap keeps a pointer, or a glyph's overhang, from outweighing the rest of the rim.
        distances = np.minimum(np.abs(rims - rims[index]), 50).mean(axis=1) + np.abs(colours - colours[index]).max(1)
        if len(indexes) > 2:
            distances[index] = np.inf
        nearest = np.minimum(nearest, distances) if index != indexes[0] else distances
    return nearest


def _needed(clues: np.ndarray, parts: np.ndarray, from_open: Floats) -> Mask:
    """Blank cells that must be covered: beside each clue that needs one, the blank that looks least open."""
    wanting = clues > neighbours((clues == 0) & (parts == 0)).sum(axis=0)
    found = defaultdict(list)
    for row, column in np.argwhere(wanting & touching(parts > 0)):
        top, left = max(row - 1, 0), max(column - 1, 0)
        near = np.s_[top : row + 2, left : column + 2]
        scores = np.where(parts[near] > 0, from_open[near], -1)
        down, across = np.unravel_index(scores.argmax(), scores.shape)
        # A clue on the edge may have its mines outside the picture. One with a single patch beside it has no choice.
        found[scores.size < 9, len(set(parts[near].flat) - {0}) > 1].append((top + down, left + across))
    needed = np.zeros(clues.shape, bool)
    for cell in found[min(found)] if found else ():
        needed[cell] = True
    return needed
