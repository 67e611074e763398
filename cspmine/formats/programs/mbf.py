"""`.mbf` layouts, as bytes or as the same bytes in hexadecimal."""

import re

from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.formats.reading import Options, Reading, board_of_cells

_HEADER = 4  # width, height, and two bytes of mine count
_LONGEST = _HEADER + 2 * 0xFFFF


def _stated_length(data: bytes) -> int:
    return _HEADER + 2 * int.from_bytes(data[2:_HEADER])


def is_mbf(data: bytes) -> bool:
    """There is no magic number, so the length must fit; text that fits by chance repeats pairs of characters."""
    if len(data) != _stated_length(data) or not all(data[:2]):
        return False
    pairs = set(zip(data[_HEADER::2], data[_HEADER + 1 :: 2], strict=True))
    if len(pairs) == (len(data) - _HEADER) // 2 and all(x < data[0] and y < data[1] for x, y in pairs):
        return True
    return data[2] < ord("\t") and data[:2] not in (b"\xff\xfe", b"\xfe\xff")


def is_hex_mbf(text: str) -> bool:
    if len(text) > 4 * _LONGEST or not re.fullmatch(r"[0-9a-fA-F\s]+", text):
        return False
    words = text.split()
    lines = [line for line in text.split("\n") if line.strip()]
    if {len(word) for word in words} == {2} and len(words) > len(lines) and any(word[0] == "0" for word in words):
        return len(words) >= _HEADER
    # Otherwise it may be a grid of digits, so only an exact fit will do.
    digits = "".join(words)
    return len(digits) % 2 == 0 and len(digits) > 2 * _HEADER and is_mbf(bytes.fromhex(digits))


def read_mbf(data: bytes, options: Options) -> Reading:
    if len(data) != _stated_length(data):
        raise InputError(f"the .mbf header calls for {_stated_length(data)} bytes, but there are {len(data)}")
    mines = zip(data[_HEADER + 1 :: 2], data[_HEADER::2], strict=True)
    return Reading(board=board_of_cells(options.grid(data[0], data[1]), mines))


def read_hex_mbf(text: str, options: Options) -> Reading:
    try:
        data = bytes.fromhex(text)
    except ValueError:
        raise InputError("a hexadecimal .mbf holds only pairs of the digits 0-9 and a-f") from None
    return read_mbf(data, options)


def write_mbf(board: Board) -> bytes:
    mines = bytes(part for row, column in sorted(board.layout) for part in (column, row))
    return bytes([board.grid.width, board.grid.height]) + board.mines.to_bytes(2) + mines
