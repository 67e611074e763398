"""Where the board really ends, when its edges alone have misled."""

import numpy as np
from PIL import Image

from cspmine.formats.screenshots.cell_readings import CellReadings, read_cells
from cspmine.formats.screenshots.likeness import MIDDLE, NOISE, alike, spread
from cspmine.formats.screenshots.masks import neighbours
from cspmine.formats.screenshots.networks import Floats
from cspmine.formats.screenshots.place import line_at
from cspmine.formats.screenshots.screenshot import EDGES

_MOST_TRIMMED = 6  # lines at one edge


def settled(picture: Image.Image, readings: CellReadings) -> CellReadings:
    """Without outer lines that belong to the window, and with those whose edges were too faint to find."""
    trimmed: set[str] = set()
    for _ in range(_MOST_TRIMMED):
        strange = [edge for edge in EDGES if _is_strange(readings, edge)]
        if not strange or min(readings.symbols.shape) <= 3 or readings.clues < readings.doubtful.sum() / 4:
            break
        readings, trimmed = read_cells(picture, readings.place.grown(*strange, by=-1)), trimmed.union(strange)
    place, merged = readings.place, _merged_cells(picture, readings)
    for edge in EDGES * 2:  # a corner that is reached late can let an earlier edge go on
        while edge not in trimmed and place.margins(picture.size)[edge] > 0.85:
            if not _goes_on(place.beyond(edge).cells(picture), readings, merged):
                break
            place = place.grown(edge)
    if place == readings.place:
        return readings
    grown = read_cells(picture, place)
    added = [edge for edge, old, new in zip(EDGES, readings.place.box, place.box, strict=True) if abs(old - new) > 1]
    # A line that shows nothing but zeros is more likely the window, and would make its neighbours safe.
    return readings if any((grown.symbols[line_at(edge)] == "0").all() for edge in added) else grown


def _is_strange(readings: CellReadings, edge: str) -> bool:
    line = line_at(edge)
    return bool(readings.doubtful[line].mean() > 0.4 and (readings.symbols[line] == "?").mean() > 0.8)


def _goes_on(line: Floats, readings: CellReadings, merged: Floats) -> bool:
    """Whether a line is made of the board's own marks and merged covered cells, with at most zeros between them."""
    marks, zeros = readings.showing("12345678F")[MIDDLE], readings.showing("0")[MIDDLE]
    telling = (alike(line[MIDDLE], marks) & (spread(line[MIDDLE]) > 2 * NOISE)) | alike(line[MIDDLE], merged[MIDDLE])
    return bool(telling.mean() > 0.25 and (telling | alike(line[MIDDLE], zeros)).mean() > 0.75)


def _merged_cells(picture: Image.Image, readings: CellReadings) -> Floats:
    """Examples of covered cells, if they have no lines between them."""
    covered = readings.showing("?")
    if (spread(covered) < NOISE).any():
        return covered
    # They may lie outside: plain cells unlike the open ones, where some clue has too few cells inside.
    clues = np.where(np.char.isdigit(readings.symbols), readings.symbols, "0").astype(int)
    if (clues <= neighbours(np.isin(readings.symbols, list("?F"))).sum(axis=0)).all():
        return covered[:0]
    ring = np.concatenate([readings.place.beyond(edge).cells(picture) for edge in EDGES])
    grounds = np.median(readings.showing("012345678"), axis=(1, 2))
    unlike = np.abs(np.median(ring, axis=(1, 2))[:, None] - grounds).max(axis=2).min(axis=1) > 30
    needed: Floats = ring[unlike & (spread(ring[MIDDLE]) < NOISE)]
    return needed[alike(needed[MIDDLE], covered[MIDDLE])] if len(covered) else needed
