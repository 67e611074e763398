"""Choosing the board among the rectangles that look like one."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
from PIL import Image

from cspmine.base.errors import InputError
from cspmine.board.grid import MAX_SIDE
from cspmine.formats.screenshots.cell_readings import CellReadings, read_cells
from cspmine.formats.screenshots.counter import read_counter, usual_total
from cspmine.formats.screenshots.extent import foreign_lines, settled
from cspmine.formats.screenshots.lattice import SMALLEST_CELL, Greys, likely_places
from cspmine.formats.screenshots.masks import Mask
from cspmine.formats.screenshots.place import Place
from cspmine.formats.screenshots.screenshot import Box, Framing

_PLACES_TRIED = 3
_MOST_CELLS = 12_000
_NO_BOARD = "found no board in the picture; if it shows one, give its place and size with --board-box and --board-size"


def locate(picture: Image.Image, greys: Greys, framing: Framing, notes: list[str]) -> CellReadings:
    if framing.box is not None:
        return _legible(read_cells(picture, _place_in(picture, framing.box, framing.size)))
    tried: list[CellReadings] = []
    for place in _candidates(greys, framing.size):
        readings = read_cells(picture, place)
        tried.append(readings if (place.columns, place.rows) == framing.size else settled(picture, greys, readings))
        if tried[-1].doubtful.mean() < 0.04 and tried[-1].clues > 2 * (len(tried) > 1):
            break
    if not tried:
        raise InputError(_NO_BOARD)
    best = max(
        tried,
        key=lambda readings: (readings.legible and readings.clues > 2, readings.clues - readings.doubtful.sum() / 2),
    )
    if best.clues <= 2:  # so few digits could be found in anything, so the cells must be clear
        best = tried[0]
        if best.mines.sum() > 2:
            raise InputError("the board shows no digits: it is a lost game, or a skin with colours in their place")
        if best.doubtful.sum() > 2 or not (best.clues or _is_unplayed(picture, best)):
            raise InputError(_NO_BOARD)
    if framing.size != (best.place.columns, best.place.rows):
        best = _first_of_several(picture, greys, best, notes)
    if framing.size not in (None, (best.place.columns, best.place.rows)):
        found = f"{best.place.columns}x{best.place.rows}"
        raise InputError(f"found a board of {found}, not of the size given: give its place with --board-box")
    return _legible(best)


def _first_of_several(picture: Image.Image, greys: Greys, readings: CellReadings, notes: list[str]) -> CellReadings:
    """Boards that stand side by side can share a lattice, with their frames for a line of cells."""
    place, (columns, rows) = readings.place, foreign_lines(greys, readings)
    parts = [place.part(top, left, down, across) for top, down in _runs(rows) for left, across in _runs(columns)]
    if len(parts) < 2:
        return readings
    boards = [read_cells(picture, _place_in(picture, part.box, (part.columns, part.rows))) for part in parts]
    if not all(_has_counter(picture, board) for board in boards):  # it may be one board, with a bar across it
        raise InputError(
            "the picture shows several boards, or something lies across its board: give --board-box and --board-size"
        )
    which = "left" if columns.any() else "top"
    notes.append(f"of {len(boards)} boards, the {which} one was read; for another, give --board-box and --board-size")
    return boards[0]


def _runs(foreign: Mask) -> list[tuple[int, int]]:
    """The start and length of each run of lines that could be a board."""
    bounds = [-1, *np.flatnonzero(foreign).tolist(), len(foreign)]
    return [(before + 1, after - before - 1) for before, after in pairwise(bounds) if after - before > 3]


def _candidates(greys: Greys, size: tuple[int, int] | None) -> Iterator[Place]:
    for places in likely_places(greys):
        places.sort(key=lambda place: (place.columns, place.rows) != size)
        yield from list(filter(_is_readable, places))[:_PLACES_TRIED]


def _is_readable(place: Place) -> bool:
    return place.columns * place.rows <= _MOST_CELLS and max(place.columns, place.rows) <= MAX_SIDE


def _is_unplayed(picture: Image.Image, readings: CellReadings) -> bool:
    """Any empty table looks like a board with no clue, so that needs a usual size or a counter as well."""
    place = readings.place
    usual = usual_total(place.columns, place.rows) and (place.columns, place.rows) != (8, 8)  # that may be for chess
    return bool(usual) or _has_counter(picture, readings)


def _has_counter(picture: Image.Image, readings: CellReadings) -> bool:
    return read_counter(picture, readings.place, [int((readings.symbols == "F").sum())]) is not None


def _legible(readings: CellReadings) -> CellReadings:
    if not readings.legible:
        size, doubts = f"{readings.place.columns}x{readings.place.rows}", readings.doubtful.sum()
        raise InputError(f"could not read {doubts} cells of the {size} board: try a sharper picture, or type the grid")
    return readings


def _place_in(picture: Image.Image, box: Box, size: tuple[int, int] | None) -> Place:
    """The cells that fill a box. A box is set by eye, so lines that are found in it win over its exact edges."""
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    if (
        min(left, top) < -SMALLEST_CELL
        or right > picture.width + SMALLEST_CELL
        or bottom > picture.height + SMALLEST_CELL
    ):
        raise InputError("the board's box reaches outside the picture")
    x, y = max(0, int(left) - SMALLEST_CELL), max(0, int(top) - SMALLEST_CELL)
    around = x, y, min(picture.width, int(right) + SMALLEST_CELL), min(picture.height, int(bottom) + SMALLEST_CELL)
    for found in _candidates(Greys.of(picture.crop(around)), size):
        found = replace(found, left=found.left + x, top=found.top + y)
        row, column = round((top - found.top) / found.cell_height), round((left - found.left) / found.cell_width)
        place = found.part(row, column, round(height / found.cell_height), round(width / found.cell_width))
        near = max(abs(ours - given) for ours, given in zip(place.box, box, strict=True)) < 0.35 * place.cell_width
        if (size is None or (near and size == (place.columns, place.rows))) and _is_readable(place):
            return place
    if size is None:
        raise InputError("found no cells in the board's box: give their number with --board-size")
    place = Place(left, top, width / size[0], height / size[1], *size)
    if min(place.cell_width, place.cell_height) < SMALLEST_CELL or not _is_readable(place):
        raise InputError(f"the cells are too small to read: each needs {SMALLEST_CELL} pixels a side")
    return place
