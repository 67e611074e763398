"""Metasweeper's `.board` files: a view of the game, its real layout, or both."""

import re
from collections.abc import Mapping

from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.board.grid import Grid
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.formats.reading import Options, Reading, check_total, played_board
from cspmine.formats.text import split_lines

SIGNATURE = re.compile(r"^[ \t]*+(# ?MINESWEEPER-BOARD|\[(view|real)\][ \t]*+$)", re.MULTILINE | re.IGNORECASE)

_CLUES = {str(clue): clue for clue in range(COVERED)}
_REAL = _CLUES | dict.fromkeys("*💣", FLAG)
# The mines that a loss exposes were covered when the player moved, and a wrong flag was a flag.
_AFTER_LOSS = {**dict.fromkeys("X@💥💣", COVERED), **dict.fromkeys("#❌", FLAG)}
_VIEW = _CLUES | dict.fromkeys("U?⬜❓", COVERED) | dict.fromkeys("F🚩", FLAG) | _AFTER_LOSS


def read_metasweeper(text: str, options: Options) -> Reading:
    lines = [(number, line.strip()) for number, line in enumerate(split_lines(text), 1) if line.strip()]
    if version := re.search(r"MINESWEEPER-BOARD v([1-9][0-9]{0,5})", text):
        raise InputError(f"this .board file has version {version[1]}, but only version 0 is known")
    grid = options.grid(_setting(lines, "columns"), _setting(lines, "rows"))
    total = _setting(lines, "mines")
    real, view = _section(lines, "[real]", grid), _section(lines, "[view]", grid)
    position = board = None
    if view:
        position = Position(grid, _codes(view, _VIEW), total)
        if any(symbol in _AFTER_LOSS for _, row in view for symbol in row.upper()):
            options.note("the game was lost; read it as it stood before the last click, with wrong flags as flags")
    if real and total and all(set(row) == {"0"} for _, row in real):  # as the study mode writes it
        real = []
        if not view:
            raise InputError("the [real] section is all zeros, as in study mode, and there is no [view] to read")
    if real:
        solved = Position(grid, _codes(real, _REAL))
        board = Board(grid, solved.flags)
        check_total(total, board)
        played_board(solved, board)
    if position is None and board is None:
        raise InputError("a .board file needs a [view] or a [real] section")
    return played_board(position, board) if position and board else Reading(position, board)


def _setting(lines: list[tuple[int, str]], key: str) -> int:
    for number, line in lines:
        name, _, value = line.partition(":")
        if name.strip().lower() == key:
            if not re.fullmatch(r"[0-9]{1,30}", value.strip()):
                raise InputError(f"line {number}: '{key}' must be a whole number")
            return int(value)
    raise InputError(f"the .board file has no '{key}:' line")


def _section(lines: list[tuple[int, str]], name: str, grid: Grid) -> list[tuple[int, str]]:
    """The rows below a section's name. A row may begin with `#` too, so a comment is what could not be a row."""
    start = next((index + 1 for index, (_, line) in enumerate(lines) if line.lower() == name), None)
    if start is None:
        return []
    symbols = _VIEW.keys() if name == "[view]" else set()
    below = [
        (number, line)
        for number, line in lines[start:]
        if not line.startswith("#") or (len(line) == grid.width and set(line.upper()) <= symbols)
    ]
    rows, after = below[: grid.height], below[grid.height : grid.height + 1]
    if len(rows) < grid.height or any(len(line) == grid.width and set(line) <= {*_VIEW, *_REAL} for _, line in after):
        raise InputError(
            f"line {lines[start - 1][0]}: {name} does not have the {grid.height} rows that the header gives"
        )
    for number, row in rows:
        if len(row) != grid.width:
            raise InputError(f"line {number}: this row has {len(row)} cells, but the header says {grid.width} columns")
    return rows


def _codes(rows: list[tuple[int, str]], table: Mapping[str, int]) -> bytes:
    for number, row in rows:
        for column, symbol in enumerate(row, 1):
            if symbol.upper() not in table:
                raise InputError(f"line {number}, column {column}: unknown symbol {symbol!r}")
    return bytes(table[symbol.upper()] for _, row in rows for symbol in row)
