"""Where the board really ends, and at which edges the picture cuts it short."""

from dataclasses import replace

import numpy as np
from PIL import Image

from cspmine.formats.screenshots.arrays import neighbours
from cspmine.formats.screenshots.lattice import Greys, line_steps, turned
from cspmine.formats.screenshots.networks import SIDE, Floats
from cspmine.formats.screenshots.place import Place, line_at
from cspmine.formats.screenshots.screenshot import EDGES
from cspmine.formats.screenshots.sight import Sight, look_at

_FLUSH = 0.25  # of a cell. A thinner margin could be a frame, or the gap before the next cell.
_NOISE = 3  # levels of 255, on average
_MIDDLE = np.s_[:, 5:-5, 5:-5]


def settled(picture: Image.Image, sight: Sight) -> Sight:
    """Without outer lines that belong to the window, and with those whose edges were too faint to find."""
    place = sight.place
    strange = [edge for edge in EDGES if _is_strange(sight, edge)]
    if strange and min(place.rows, place.columns) > 3:
        sight = look_at(picture, place.grown(*strange, by=-1))
    place = sight.place
    for edge in EDGES * 2:  # a corner that is reached late can let an earlier edge go on
        while (
            edge not in strange and place.margins(picture.size)[edge] > 0.85 and _goes_on(picture, sight, place, edge)
        ):
            place = place.grown(edge)
    return sight if place == sight.place else look_at(picture, place)


def _is_strange(sight: Sight, edge: str) -> bool:
    line = line_at(edge)
    return bool(sight.doubtful[line].mean() > 0.5 and (sight.symbols[line] == "?").mean() > 0.8)


def _beyond(place: Place, edge: str) -> Place:
    """The line of cells just outside an edge."""
    rows, columns = place.rows, place.columns
    parts = (0, -1, rows, 1), (-1, 0, 1, columns), (0, columns, rows, 1), (rows, 0, 1, columns)
    return place.part(*parts[EDGES.index(edge)])


def _spread(pieces: Floats) -> Floats:
    """How far the pixels of each piece lie from its mean colour."""
    spread: Floats = np.abs(pieces - pieces.mean(axis=(1, 2), keepdims=True)).mean(axis=(1, 2, 3))
    return spread


def _share_alike(pieces: Floats, examples: Floats) -> float:
    """The share of pieces that differ from some example by much less than its own pattern does from a plain colour.

    A frame can have a cell's bevel in one direction, so a piece must also vary as the example does in each.
    """
    examples = examples[:: len(examples) // 120 + 1]
    limits = _NOISE + 0.4 * _spread(examples)
    least = [np.abs(np.diff(examples, axis=axis)).mean(axis=(1, 2, 3)) * 0.5 - 0.3 for axis in (1, 2)]

    def is_alike(piece: Floats) -> bool:
        down, across = (np.abs(np.diff(piece, axis=axis)).mean() for axis in (0, 1))
        near = np.abs(examples - piece).mean(axis=(1, 2, 3)) < limits
        return bool((near & (down > least[0]) & (across > least[1])).any())

    return float(np.mean([is_alike(piece) for piece in pieces]))


def _goes_on(picture: Image.Image, sight: Sight, place: Place, edge: str) -> bool:
    """Whether the next line holds the board's own marks, or is more of a shape into which covered cells merge."""
    cells = _beyond(place, edge).cells(picture)
    marked = sight.cells[np.isin(sight.symbols, list("12345678F")).ravel()]
    if not len(marked):
        return False
    if _share_alike(cells[_MIDDLE], marked[_MIDDLE]) > 0.3 and (_spread(cells[_MIDDLE]) > 10).mean() > 0.3:
        return True
    covered = sight.cells[((sight.symbols == "?") & ~sight.doubtful).ravel()]
    if not len(covered):  # they all lie outside, where the clues need them
        covered = _needed_beyond(picture, sight)
    elif _spread(covered).min() > _NOISE:
        return False
    return len(covered) > 0 and _share_alike(cells[_MIDDLE], covered[_MIDDLE]) > 0.75


def _needed_beyond(picture: Image.Image, sight: Sight) -> Floats:
    """Plain cells just outside the board that are unlike its open ones, if some clue has too few cells inside."""
    clues = np.where(np.char.isdigit(sight.symbols), sight.symbols, "0").astype(int)
    if (clues <= neighbours(np.isin(sight.symbols, list("?F"))).sum(axis=0)).all():
        return sight.cells[:0]
    ring = np.concatenate([_beyond(sight.place, edge).cells(picture) for edge in EDGES])
    grounds = np.median(sight.cells[clues.ravel() > 0], axis=(1, 2))
    unlike = np.abs(np.median(ring, axis=(1, 2))[:, None] - grounds).max(axis=2).min(axis=1) > 30
    needed: Floats = ring[unlike & (_spread(ring[_MIDDLE]) < _NOISE)]
    return needed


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
    if margin > 0.5:  # some apps give open cells the colour of the page
        known = known[(_spread(known) > 2 * _NOISE) | (sight.symbols == "?").ravel()]
    return len(known) > 0 and _share_alike(pieces, known) > 0.7
