"""Where the board really ends, when its edges alone have misled."""

import numpy as np
from PIL import Image

from cspmine.board.edges import EDGES
from cspmine.formats.screenshots.cell_readings import CellReadings, read_cells
from cspmine.formats.screenshots.lattice import Greys, parting_lines
from cspmine.formats.screenshots.likeness import MIDDLE, NOISE, alike, spread
from cspmine.formats.screenshots.masks import Mask, neighbours
from cspmine.formats.screenshots.networks import Floats
from cspmine.formats.screenshots.place import line_at

_MOST_TRIMMED = 6  # lines at one edge
_DEEPEST_PANEL = 3  # lines


def settled(picture: Image.Image, greys: Greys, readings: CellReadings) -> CellReadings:
    """Without outer lines that belong to the window, and with those whose edges were too faint to find."""
    trimmed: set[str] = set()
    for _ in range(_MOST_TRIMMED):
        columns, rows = foreign_lines(greys, readings)
        foreign = columns[0], rows[0], columns[-1], rows[-1]
        strange = [
            edge
            for edge, is_foreign, lines in zip(EDGES, foreign, (len(columns), len(rows)) * 2, strict=True)
            if lines > 3 and (is_foreign or _is_strange(readings, edge))
        ]
        if not strange or readings.clues < readings.doubtful.sum() / 4:
            break
        readings, trimmed = read_cells(picture, readings.place.grown(*strange, by=-1)), trimmed.union(strange)
    place, merged = readings.place, _unlike_page(picture, _merged_cells(picture, readings))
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


def foreign_lines(greys: Greys, readings: CellReadings) -> tuple[Mask, Mask]:
    """The columns and the rows that are a frame or a panel: not parted into cells, and unlike the lines that are."""
    cells = readings.cells.reshape(*readings.symbols.shape, *readings.cells.shape[1:])
    in_columns, in_rows = parting_lines(greys, readings.place)
    return _foreign(cells.swapaxes(0, 1), readings.symbols.T, in_columns), _foreign(cells, readings.symbols, in_rows)


def _foreign(lines: Floats, symbols: np.ndarray, parted: Floats) -> Mask:
    unmarked = np.isin(symbols, list("12345678F")).mean(axis=1) < 0.2
    foreign: Mask = unmarked & (parted < 0.6 * np.median(parted))
    for at in np.flatnonzero(foreign):  # what lies past a panel may be its buttons, which have lines between them
        for outside in (slice(at), slice(at, None)):
            foreign[outside] |= unmarked[outside].all() and len(unmarked[outside]) <= _DEEPEST_PANEL
    blanks = lines[~foreign][np.isin(symbols[~foreign], list("?0"))]
    covered = lines[~foreign][symbols[~foreign] == "?"]
    may_merge = not len(covered) or (spread(covered) < NOISE).any()  # some skins draw no lines between covered cells
    for at in np.flatnonzero(foreign):
        merged = may_merge & (symbols[at] == "?") & (spread(lines[at][MIDDLE]) < NOISE)
        foreign[at] = (merged | alike(lines[at], blanks)).mean() < 0.4
    return foreign


def _is_strange(readings: CellReadings, edge: str) -> bool:
    line = line_at(edge)
    return bool(readings.doubtful[line].mean() > 0.4 and (readings.symbols[line] == "?").mean() > 0.8)


def _unlike_page(picture: Image.Image, cells: Floats) -> Floats:
    """A colour that runs all round a picture looks like covered cells with no lines, but shows no board."""
    width, height = picture.size
    sides = (0, 0, width, 1), (0, height - 1, width, height), (0, 0, 1, height), (width - 1, 0, width, height)
    rim = np.concatenate([np.asarray(picture.crop(side), np.float32).reshape(-1, 3) for side in sides])
    page = np.median(rim, axis=0)
    if (np.abs(rim - page).max(axis=1) <= NOISE).mean() < 0.95:
        return cells
    unlike: Floats = cells[np.abs(cells[MIDDLE] - page).mean(axis=(1, 2)).max(axis=1) > NOISE]
    return unlike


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
