"""Where the board really ends, and at which edges the picture cuts it short."""

from dataclasses import replace

import numpy as np
from PIL import Image

from cspmine.formats.screenshots.lattice import Greys, line_steps, turned
from cspmine.formats.screenshots.networks import SIDE, Floats
from cspmine.formats.screenshots.place import Place, line_at
from cspmine.formats.screenshots.screenshot import EDGES
from cspmine.formats.screenshots.sight import Sight, look_at

_FLUSH = 0.25  # of a cell. A thinner margin could be a frame, or the gap before the next cell.
_ALIKE = 9  # levels of 255, on average


def settled(picture: Image.Image, sight: Sight) -> Sight:
    """Without outer lines that belong to the window, and with those whose edges were too faint to find."""
    place = sight.place
    strange = [edge for edge in EDGES if _is_strange(sight, edge)]
    if strange and min(place.rows, place.columns) > 3:
        sight = look_at(picture, place.grown(*strange, by=-1))
    place = sight.place
    for edge in EDGES * 2:  # a corner that is reached late can let an earlier edge go on
        while edge not in strange and place.margins(picture.size)[edge] > 0.85 and _goes_on(picture, sight, place, edge):
            place = place.grown(edge)
    return sight if place == sight.place else look_at(picture, place)


def _is_strange(sight: Sight, edge: str) -> bool:
    line = line_at(edge)
    return bool(sight.doubtful[line].mean() > 0.5 and np.isin(sight.symbols[line], list("?S")).mean() > 0.8)


def _beyond(place: Place, edge: str) -> Place:
    """The line of cells just outside an edge."""
    rows, columns = place.rows, place.columns
    parts = (0, -1, rows, 1), (-1, 0, 1, columns), (0, columns, rows, 1), (rows, 0, 1, columns)
    return place.part(*parts[EDGES.index(edge)])


def _likeness(pieces: Floats, examples: Floats) -> Floats:
    """How far each piece is from the nearest example."""
    examples = examples[:: len(examples) // 150 + 1]
    return np.array([np.abs(examples - piece).mean(axis=(1, 2, 3)).min() for piece in pieces])


def _goes_on(picture: Image.Image, sight: Sight, place: Place, edge: str) -> bool:
    """Whether the next line is made of cells like the board's own, or of the plain colour of merged covered cells."""
    cells = _beyond(place, edge).cells(picture)[:, ::2, ::2]
    known = sight.cells[:, ::2, ::2]
    marked = np.isin(sight.symbols, list("12345678F")).ravel()
    if marked.any() and (_likeness(cells, known[marked]) < _ALIKE).mean() > 0.3:
        return bool((cells.std(axis=(1, 2)).max(axis=1) > 12).mean() > 0.3)
    return False


def open_edges(picture: Image.Image, greys: Greys, sight: Sight) -> tuple[list[str], list[str]]:
    """The edges past which the board is seen to go on, and those so near the border that it may."""
    cut, flush = [], []
    for edge, margin in sight.place.margins(picture.size).items():
        if margin < _FLUSH:
            flush.append(edge)
        elif _lines_go_on(greys, sight.place, edge, margin) or _cells_go_on(picture, sight, edge, margin):
            cut.append(edge)
    return cut, flush


def _lines_go_on(greys: Greys, place: Place, edge: str, margin: float) -> bool:
    """Whether the lines between the cells run on past the edge, where a frame would end them."""
    grey, place = (greys.upright, place) if edge in ("top", "bottom") else (greys.turned, turned(place))
    near, far = 0.14 * place.cell_height, min(margin, 0.4) * place.cell_height
    top = place.top - far if edge in EDGES[:2] else place.box[3] + near
    strip = replace(place, top=top, cell_height=far - near, rows=1)
    between = replace(strip, left=strip.left + strip.cell_width / 2)
    lines, middles = (np.abs(line_steps(grey, part, 1)[0, 0, 1:-1]).max(axis=-1) > 0.9 for part in (strip, between))
    return bool(lines.mean() > 0.7 and lines.mean() - middles.mean() > 0.35)


def _cells_go_on(picture: Image.Image, sight: Sight, edge: str, margin: float) -> bool:
    """Whether what lies past the edge looks like the same part of the board's cells."""
    depth = int(SIDE * min(margin, 0.5))
    part = slice(SIDE - depth, None) if edge in EDGES[:2] else slice(depth)
    window = np.s_[:, :, part] if edge in ("left", "right") else np.s_[:, part]
    pieces, known = _beyond(sight.place, edge).cells(picture)[window], sight.cells[window]
    if margin > 1:  # a plain background can look like a plain cell
        known = known[known.std(axis=(1, 2)).max(axis=1) > 12]
    return len(known) > 0 and bool((_likeness(pieces, known) < _ALIKE).mean() > 0.7)
