"""The edges at which a picture cuts its board short."""

from dataclasses import replace

import numpy as np
from PIL import Image

from cspmine.board.edges import EDGES
from cspmine.formats.screenshots.cell_readings import CellReadings
from cspmine.formats.screenshots.lattice import Greys, line_steps, turned
from cspmine.formats.screenshots.likeness import NOISE, alike, spread
from cspmine.formats.screenshots.networks import SIDE
from cspmine.formats.screenshots.place import Place

_THIN = 0.25  # of a cell. A thinner margin could be a frame, or the rim of the next cell.


def cut_edges(picture: Image.Image, greys: Greys, readings: CellReadings) -> list[str]:
    """The edges past which the board is seen to go on."""
    place, margins = readings.place, readings.place.margins(picture.size)
    signs = {
        edge: max(_lines_going_on(greys, place, edge, margin), _cells_going_on(picture, readings, edge, margin))
        for edge, margin in margins.items()
        if margin >= _THIN
    }
    is_crop = max(signs.values(), default=0) > 0.55  # and then it is likely to be cut at any edge near the border
    return [edge for edge, sign in signs.items() if sign > (0.25 if is_crop and margins[edge] < 1 else 0.55)]


def _strip(place: Place, edge: str, near: float, far: float) -> Place:
    """A row of cells that lies between two distances, in cells, above or below a place."""
    near, far = near * place.cell_height, far * place.cell_height
    top = place.top - far if edge in EDGES[:2] else place.box[3] + near
    return replace(place, top=top, cell_height=far - near, rows=1)


def _lines_going_on(greys: Greys, place: Place, edge: str, margin: float) -> float:
    """The share of the lines between the cells that run on past the edge, where a frame would end them."""
    grey, place = (greys.upright, place) if edge in ("top", "bottom") else (greys.turned, turned(place))
    near = 0.14 * place.cell_height
    strip = _strip(place, edge, 0.14, min(margin, 0.33))
    between = replace(strip, left=strip.left + strip.cell_width / 2)
    inside = replace(place, top=place.top + (near if edge in EDGES[:2] else (place.rows - 0.4) * place.cell_height))
    inside = replace(inside, cell_height=strip.cell_height, rows=1)
    *steps, within = (np.abs(line_steps(grey, part, 1)[0, 0, 1:-1]).max(axis=-1) for part in (strip, between, inside))
    # A JPEG echoes the lines faintly for some pixels. Open cells can have fainter lines than covered ones, though.
    lines, middles = (step > np.clip(0.25 * np.median(within), 0.9, 3) for step in steps)
    return float(lines.mean() - 0.7 * middles.mean())  # writing has steps everywhere


def _cells_going_on(picture: Image.Image, readings: CellReadings, edge: str, margin: float) -> float:
    """The share of what lies past the edge that looks like the same part of the board's cells."""
    depth = int(SIDE * min(margin, 0.5))
    part = slice(SIDE - depth, None) if edge in EDGES[:2] else slice(depth)
    window = np.s_[:, :, part] if edge in ("left", "right") else np.s_[:, part]
    pieces, known = readings.place.beyond(edge).cells(picture)[window], readings.cells[window]
    # Some apps give open cells the colour of the page.
    known = known[(spread(known) > 4 * NOISE) | (readings.symbols == "?").ravel()]
    return float(alike(pieces, known).mean())
