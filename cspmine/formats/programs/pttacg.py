"""PTTACG strings, which LlamaSweeper's links use too: a layout, five cells to a character."""

import re

from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.formats.programs.links import query_value
from cspmine.formats.reading import Options, Reading, bits_of_board, board_of_bits
from cspmine.formats.text import quoted

PTTACG_PAGE = "https://pttacgfans.github.io/Minesweeper-ZiNi-Calculator/"
LLAMASWEEPER_PAGE = "https://llamasweeper.com/#/game/board-editor"

_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_BASE_32 = "0123456789abcdefghijklmnopqrstuv"
_BITS = 5


def read_pttacg(text: str, options: Options) -> Reading:
    size, mines = query_value(text, "b") or "", query_value(text, "m")
    if size not in _LEVELS and not re.fullmatch(r"[0-9]{2,12}", size):
        raise InputError(f"b= must give the board's size in digits, not {quoted(size)}")
    half = len(size) // 2
    grid = options.grid(*(_LEVELS.get(size) or (int(size[:half]), int(size[half:]))))
    if mines is None:
        options.note("the link has no m=, so the board has no mines; in a shell, quote a link to keep what follows &")
    mines = (mines or "").lower()
    if wrong := re.search(f"[^{_BASE_32}]", mines):
        raise InputError(f"character {wrong.start() + 1} of m= is {wrong[0]!r}, but only 0-9 and a-v may be used")
    needed = -(-grid.size // _BITS)
    if 0 < len(mines) < needed:
        options.note(f"m= has {len(mines)} of {needed} characters; the cells after those were read as free of mines")
    return Reading(board=board_of_bits(grid, "".join(f"{_BASE_32.index(digit):05b}" for digit in mines)))


def write_pttacg(board: Board, page: str) -> str:
    width, height = str(board.grid.width), str(board.grid.height)
    # The width is the first half of the digits, rounded down, so it may be one digit shorter than the height.
    size = width.zfill(len(height) if len(height) > len(width) + 1 else 0) + height.zfill(len(width))
    level = next((level for level, sides in _LEVELS.items() if sides == (board.grid.width, board.grid.height)), size)
    bits = bits_of_board(board, _BITS)
    mines = "".join(_BASE_32[int(bits[start : start + _BITS], 2)] for start in range(0, len(bits), _BITS))
    return f"{page}?b={level}&m={mines}\n"
