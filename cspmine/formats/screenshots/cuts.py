"""The edges at which a picture cuts its board short."""

from dataclasses import replace

import numpy as np
from PIL import Image

from cspmine.formats.screenshots.cell_readings import CellReadings
from cspmine.formats.screenshots.counter import usual_total
from cspmine.formats.screenshots.lattice import Greys, line_steps, turned
from cspmine.formats.screenshots.likeness import NOISE, alike, spread
from cspmine.formats.screenshots.networks import SIDE
from cspmine.formats.screenshots.place import Place
from cspmine.formats.screenshots.screenshot import EDGES

_THIN = 0.25  # of a cell. A thinner margin could be a frame, or the rim of the next cell.
_PANEL_REACH = 2.5  # cells


def open_edges(picture: Image.Image, greys: Greys, readings: CellReadings) -> tuple[list[str], list[str]]:
    """The edges past which the board is seen to go on, and those where nothing shows that it ends."""
    place, margins = readings.place, readings.place.margins(picture.size)
    thin = [edge for edge in EDGES if margins[edge] < _THIN]
    flush = [edge for edge in thin if margins[edge] < 0.1 or not _ends_in_page(greys, place, edge)]
    signs = {
        edge: max(_lines_going_on(greys, place, edge, margin), _cells_going_on(picture, readings, edge, margin))
        for edge, margin in margins.items()
        if edge not in thin
    }
    is_crop = max(signs.values(), default=0) > 0.55  # and then it is likely to be cut at any edge near the border
    cut = [edge for edge, sign in signs.items() if sign > (0.25 if is_crop and margins[edge] < 1 else 0.55)]
    # A game has a frame or a panel on some side. With none, this may be a crop that was set on a page.
    large_and_usual = (usual_total(place.columns, place.rows) or 0) >= 40  # as a crop hardly ever is
    if (cut or not large_and_usual) and all(
        edge in cut + flush or _is_bare(greys, place, edge, margins[edge]) for edge in EDGES
    ):
        flush = [edge for edge in EDGES if edge not in cut]
    return cut, flush


def _is_bare(greys: Greys, place: Place, edge: str, margin: float) -> bool:
    """Whether there is just one plain colour past an edge."""
    if margin < _THIN:
        return True
    grey, place = (greys.upright, place) if edge in ("top", "bottom") else (greys.turned, turned(place))
    pixels = _strip(place, edge, 0.18, min(margin, _PANEL_REACH) - 0.05).resampled(grey, 8, 24)
    return bool((np.abs(pixels - np.median(pixels)) > 4 * NOISE).mean() < 0.005)


def _strip(place: Place, edge: str, near: float, far: float) -> Place:
    """A row of cells that lies between two distances, in cells, above or below a place."""
    near, far = near * place.cell_height, far * place.cell_height
    top = place.top - far if edge in EDGES[:2] else place.box[3] + near
    return replace(place, top=top, cell_height=far - near, rows=1)


def _ends_in_page(greys: Greys, place: Place, edge: str) -> bool:
    """Whether the picture's last line of pixels is plain, and unlike any line at about that depth in the cells."""
    grey, place = (greys.upright, place) if edge in ("top", "bottom") else (greys.turned, turned(place))
    pixels = np.asarray(grey)[:, max(0, round(place.left)) : round(place.box[2])].astype(np.float32)
    last, reach = 0 if edge in EDGES[:2] else len(pixels) - 1, max(1.5, 0.07 * place.cell_height)
    distances = np.abs(np.arange(len(pixels)) - last)
    in_step = np.abs((distances + reach) % place.cell_height - reach) <= reach
    others = pixels[in_step & (distances > 2 * reach) & (distances < (place.rows - 0.5) * place.cell_height)]
    nearest = np.abs(others - pixels[last]).min(axis=0, initial=255)
    return bool(pixels[last].std() < NOISE and np.median(nearest) > 12)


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
    if margin > 0.5:  # some apps give open cells the colour of the page
        known = known[(spread(known) > 4 * NOISE) | (readings.symbols == "?").ravel()]
    return float(alike(pieces, known).mean())
