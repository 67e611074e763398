"""The edges at which a picture shows that its board ends. A crop that is set on a page shows no such thing."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from cspmine.board.edges import EDGES
from cspmine.formats.screenshots.cell_readings import CellReadings
from cspmine.formats.screenshots.counter import Counted
from cspmine.formats.screenshots.likeness import NOISE
from cspmine.formats.screenshots.masks import Mask
from cspmine.formats.screenshots.networks import SIDE, Floats

_STEP = 12  # levels of 255 between two colours that clearly differ
_MOST_EXAMPLES = 150


def unproved_edges(picture: Image.Image, readings: CellReadings, count: Counted | None, cut: list[str]) -> list[str]:
    """The edges that have neither a frame nor the game's own ground past them.

    Ground must run round the corners with no seam, and be known by its colour or by the counter. The counter speaks for
    all the ground at once, so not if that may be a page at any edge.
    """
    sides = [_Side(picture, readings, edge, cut) for edge in EDGES]
    frames = [side.frame for side in sides if side.frame is not None]
    bare = [side for side in sides if side.frame is None and not (side.is_seamless and side.has_own_colour(frames))]
    if count and not cut and all(side.edge == count.edge or side.may_be_ground for side in bare):
        return []
    return [side.edge for side in bare]


def _differences(one: Floats, other: Floats) -> Floats:
    differences: Floats = np.abs(one - other).max(axis=-1)
    return differences


def _is_paper(colour: Floats) -> bool:
    """Any page may be white or black, so it proves little that a game is too."""
    return bool(colour.min() > 255 - NOISE or colour.max() < NOISE)


@dataclass(frozen=True)
class _Side:
    """What lies past one edge. Each array of pixels is turned so that its lines run outwards from that edge."""

    picture: Image.Image
    readings: CellReadings
    edge: str
    cut: list[str]  # where cells are seen to go on

    def _turned(self, pixels: Floats) -> Floats:
        return np.rot90(pixels, (1, 2, 3, 0)[EDGES.index(self.edge)], axes=(-3, -2))

    def _room(self, edge: str) -> int:
        """How many lines of the next cell are in the picture, and clear of its border."""
        return int(np.clip(SIDE * self.readings.place.margins(self.picture.size)[edge] - 0.7, 0, SIDE))

    @cached_property
    def _beyond(self) -> Floats:
        """The next line of cells, as far as the picture goes."""
        return self._turned(self.readings.place.beyond(self.edge).cells(self.picture))[:, : self._room(self.edge)]

    @cached_property
    def _corners(self) -> list[Floats]:
        """What lies beside the board at each end of the edge, to a cell past it, by distance from the board's side."""
        at = EDGES.index(self.edge)
        around = self._turned(self.readings.place.grown(*EDGES).resampled(self.picture, SIDE, SIDE))
        ends = {EDGES[(at + 1) % 4]: around[:, SIDE - 1 :: -1], EDGES[at - 1]: around[:, -SIDE:]}
        return [beside[:, : 0 if other in self.cut else self._room(other)] for other, beside in ends.items()]

    @cached_property
    def _unbroken(self) -> Mask:
        """The lines that run evenly along the edge, and unlike the line at that depth of any cell."""
        cells = self._turned(self.readings.cells[:: len(self.readings.cells) // _MOST_EXAMPLES + 1])
        unbroken = np.zeros(self._beyond.shape[1], bool)
        for depth, line in enumerate(self._beyond.swapaxes(0, 1)):
            usual = np.median(line, axis=0)
            examples = cells[:, max(0, depth - 1) : depth + 2].reshape(-1, SIDE, 3)
            nearest = _differences(examples, usual).max(axis=1).min()
            unbroken[depth] = np.ptp(usual, axis=0).max() < nearest / 2 and nearest > _STEP
        return unbroken

    @cached_property
    def frame(self) -> Floats | None:
        """The colour of a band that is no part of a cell, runs along the edge, and ends within the next cell."""
        lines = self._beyond.swapaxes(0, 1)
        for at in range(1, len(lines) - 1):
            # A line that only lies between its neighbours in colour may be the blur between a cell and a page.
            slope = min(np.median(_differences(lines[at - 1], lines[at + step])) / (step + 1) for step in (0, 1))
            ends = np.flatnonzero((_differences(lines[at:], lines[at]) > _STEP).mean(axis=(1, 2)) > 0.9)
            if self._unbroken[at] and slope < 2 * NOISE and len(ends):
                return self._unless_page(at, at + int(ends[0]))
        return None

    def _unless_page(self, at: int, end: int) -> Floats | None:
        """The colour of a band, unless what lies beside the board shows it to be no frame."""
        colours: Floats = np.median(self._beyond, axis=(0, 2))
        past = min(end + 1, len(colours) - 1)
        is_own = self._shows_between_cells(colours[at]) and not _is_paper(colours[at])
        is_margin_of_card = not is_own and self._has_seam(at + 1, slice(at + 2, at + 8), colours[at])
        distances = slice(past + 1, past + 7)
        corners = np.concatenate([corner[at - SIDE, distances] for corner in self._corners])
        runs_on = (_differences(corners, colours[at]) <= 2 * NOISE).sum() >= 3  # as a window's rim does, by its panel
        is_sliver_of_cells = end < SIDE // 4 and not runs_on and self._has_seam(past + 1, distances, colours[past])
        return None if is_margin_of_card or is_sliver_of_cells else colours[at]

    @property
    def _is_thin(self) -> bool:
        return self._room(self.edge) < SIDE // 4

    @cached_property
    def _ground(self) -> Floats:
        """The colour half a cell away, or at the picture's border."""
        return np.asarray(np.median(self._beyond[:, : SIDE // 2][:, -1], axis=(0, 1)))

    @cached_property
    def is_seamless(self) -> bool:
        if self._is_thin and not self._unbroken[1:].any():
            return False
        distances = slice(2, SIDE // 4) if self._is_thin else slice(SIDE // 6, None)
        return not self._has_seam(min(self._room(self.edge), SIDE // 2), distances, self._ground)

    def has_own_colour(self, frames: list[Floats]) -> bool:
        """Whether the colour past the edge shows between the cells too, or is that of the frame at another edge."""
        rim = np.median(self._beyond[:, 1], axis=(0, 1))
        if not _is_paper(rim) and any(_differences(frame, rim) <= 2 * NOISE for frame in frames):
            return True
        return not _is_paper(self._ground) and self._shows_between_cells(self._ground)

    @property
    def may_be_ground(self) -> bool:
        return self.is_seamless and (not _is_paper(self._ground) or self._is_thin or self._has_more_past(self._ground))

    def _shows_between_cells(self, colour: Floats) -> bool:
        """A page may show at the board's rim, or be taken for blank cells, so neither is a witness."""
        rows, columns = self.readings.symbols.shape
        cells = self.readings.cells.reshape(rows, columns, SIDE, SIDE, 3)
        is_blank = (_differences(cells[:, :, 4:-4:2, 4:-4:2], colour) <= NOISE).all(axis=(2, 3))
        witnesses = (~is_blank).repeat(2, axis=0).repeat(2, axis=1)[1:-1, 1:-1]
        corners = cells[:, :, :: SIDE - 1, :: SIDE - 1].swapaxes(1, 2).reshape(2 * rows, 2 * columns, 3)
        inner = corners[1:-1, 1:-1][witnesses]
        return bool((_differences(inner, colour) <= NOISE).sum() > 0.15 * len(inner))

    def _has_seam(self, depth: int, distances: slice, ground: Floats) -> bool:
        """Whether what lies beside the board gives way to the ground at this edge, as where a picture was cut."""
        for corner in self._corners:
            beside = corner[:, distances]
            along, across = beside[-SIDE - 16 : -SIDE - 3], beside[-SIDE - 4 :][: 4 + depth]
            change = _differences(across[0], across[-1])
            # Shading is not abrupt, and a pattern changes as much along the board's side as it does at the corner.
            is_abrupt = _differences(across[3:], across[:-3]).max(axis=0) > change / 2
            is_new = change > NOISE + 2 * np.ptp(along, axis=0).max(axis=-1)
            if (is_abrupt & is_new & (_differences(across[-1], ground) < _STEP)).sum() >= 3:
                return True
        return False

    def _has_more_past(self, ground: Floats) -> bool:
        """Whether the picture holds anything past the line of this edge, which a cut would have taken away."""
        place, box = self.readings.place, [0.0, 0.0, *self.picture.size]
        at = EDGES.index(self.edge)
        box[at - 2] = place.box[at] + (place.cell_width, place.cell_height)[at % 2] / (8 if at >= 2 else -8)
        left, top, right, bottom = map(round, box)
        ranges = np.array(self.picture.crop((left, top, right, bottom)).getextrema(), np.float32)
        return bool(_differences(ranges.T, ground).max() > 3 * _STEP)
