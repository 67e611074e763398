"""Game IDs of Simon Tatham's Mosaic, in which a number counts its own cell too, and may be on a mine."""

import re

from cspmine.base.errors import InputError
from cspmine.board.grid import Grid
from cspmine.board.position import COVERED, Position
from cspmine.board.shown import Clue
from cspmine.board.variants.clues import MOSAIC
from cspmine.formats.programs.links import URL, bare_link
from cspmine.formats.reading import Options, Reading

_GAME_ID = re.compile(r"([0-9]{1,9})x([0-9]{1,9})(h[01])?:([0-9a-z]+)")


def is_mosaic(game: str) -> bool:
    """Mines writes its IDs much alike. One that fits both is taken for Mines."""
    parts = _GAME_ID.fullmatch(game)
    if parts is None or parts[3]:
        return bool(parts)
    size, layout = int(parts[1]) * int(parts[2]), re.fullmatch("[mu]?([0-9a-f]*)", parts[4])
    if layout and len(layout[1]) == -(-size // 4):
        return False
    return sum(map(_cells, parts[4])) == size or not (layout or parts[4][0] in "mur")


def read_mosaic(text: str, options: Options) -> Reading:
    link = bare_link(text)
    parts = _GAME_ID.fullmatch(link.partition("#")[2] if URL.match(link) else link)
    if parts is None:
        raise InputError("a Mosaic game ID looks like 3x3:a2b4d")
    grid, clues, index = Grid(int(parts[1]), int(parts[2])), {}, 0
    for mark in parts[4][: grid.size + 1]:
        if mark.isdigit():
            clues[index] = Clue(mark)
        index += _cells(mark)
    if index != grid.size:
        fault = "is cut short" if index < grid.size else "is too long"
        raise InputError(f"this Mosaic ID {fault} for the {grid.size} cells of a {grid.width}x{grid.height} board")
    return Reading(Position(grid, bytes([COVERED]) * grid.size, rules=(MOSAIC,), special=clues))


def _cells(mark: str) -> int:
    return 1 if mark.isdigit() else ord(mark) - ord("a") + 1
