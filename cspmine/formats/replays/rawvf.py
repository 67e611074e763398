"""The layout in a RAWVF replay, and the first click that the player made."""

import re
from dataclasses import replace

from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.board.grid import Cell
from cspmine.formats.reading import Options, Reading, board_of_bits, check_total

BOARD_LINE = re.compile(r"^[ \t]*+Board:[ \t]*+$", re.MULTILINE | re.IGNORECASE)
WIDTH_LINE = re.compile(r"^[ \t]*+Width:", re.MULTILINE | re.IGNORECASE)

_RELEASE = re.compile(r"^[ \t]*+-?[0-9.]++ lr [0-9 ]*+\(([0-9]{1,6}) ([0-9]{1,6})\)", re.MULTILINE)
_USUAL_SQUARE_SIZE = 16


def read_rawvf(text: str, options: Options) -> Reading:
    marker = BOARD_LINE.search(text)
    if marker is None:
        raise InputError("a RAWVF file has a line 'Board:' above its layout")
    head, body = text[: marker.start()], text[marker.end() :]
    width, height = _setting(head, "Width"), _setting(head, "Height")
    if width is None or height is None:
        raise InputError("a RAWVF file gives 'Width:' and 'Height:' as numbers above 'Board:'")
    grid = options.grid(width, height)
    words = body.split(maxsplit=height + 1)
    for number, row in enumerate(words[:height], 1):
        if len(row) != width or set(row) - {"0", "*"}:
            raise InputError(f"row {number} of the RAWVF board must be {width} characters, each 0 or *")
    if len(words) < height or (words[height:] and re.fullmatch(f"[0*]{{{width}}}", words[height])):
        raise InputError(f"the RAWVF board does not have the {height} rows that its header gives")
    board = board_of_bits(grid, "".join(words[:height]).replace("*", "1"))
    check_total(_setting(head, "Mines"), board)
    start = _first_click(body, _setting(head, "SquareSize") or _USUAL_SQUARE_SIZE, board)
    if start is not None and options.start is None:
        options.note("took the start cell from the replay's first click; --start changes that")
    return Reading(board=replace(board, start=start))


def _setting(head: str, key: str) -> int | None:
    match = re.search(rf"^[ \t]*+{key}:[ \t]*+([0-9]{{1,30}})[ \t]*+$", head, re.MULTILINE | re.IGNORECASE)
    return int(match[1]) if match else None


def _first_click(events: str, square_size: int, board: Board) -> Cell | None:
    release = _RELEASE.search(events)
    if release is None:
        return None
    row, column = int(release[2]) // square_size, int(release[1]) // square_size
    on_board = row < board.grid.height and column < board.grid.width
    return (row, column) if on_board and (row, column) not in board.layout else None
