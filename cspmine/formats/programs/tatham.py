"""Game IDs of Simon Tatham's Mines: a layout and its start cell."""

import hashlib
import re

from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.formats.programs.links import URL, bare_link
from cspmine.formats.reading import Options, Reading, bits_of_board, board_of_bits

_PARAMETERS = r"([0-9]{1,9})(?:x([0-9]{1,9}))?(?:n[0-9]{1,9})?a?(?:[XY][0-9]{1,9}){0,2}"
# A seed needs its `n`, or a side that no clue could be, to differ from a row such as `1#1` or `1x1#1`.
_SEED_AHEAD = r"(?=[0-9x]{1,19}n|(?:[4-9]|[1-9][0-9]{1,2})x(?:[4-9]|[1-9][0-9]{1,2})a?#\w+$)"
GAME_ID = re.compile(rf"{_PARAMETERS}:[0-9a-zA-Z,]+|{_SEED_AHEAD}{_PARAMETERS}#\S+")

_DESCRIPTION = re.compile(r"(?:([0-9]{1,9}),([0-9]{1,9}),)?([mu]?)([0-9a-f]*)", re.IGNORECASE)


def read_game_id(text: str, options: Options) -> Reading:
    game = bare_link(text)
    parts = re.fullmatch(f"{_PARAMETERS}([:#])(.*)", game.partition("#")[2] if URL.match(game) else game)
    if parts is None:
        raise InputError("a Mines game ID looks like 5x3:0,0,m6cbe")
    if parts[3] == "#" or parts[4].startswith("r"):
        raise InputError(
            "this ID holds only a random seed, which only Mines itself can deal: "
            "open a cell there, then copy the game ID (Game, Specific)"
        )
    grid = options.grid(int(parts[1]), int(parts[2] or parts[1]))
    description = _DESCRIPTION.fullmatch(parts[4])
    if description is None:
        raise InputError("after the colon, a Mines game ID has x,y, then m or u and hexadecimal digits")
    column, row, mode, digits = description.groups()
    needed = -(-grid.size // 4)
    if len(digits) != needed:
        raise InputError(f"a {grid.width}x{grid.height} game ID needs {needed} hexadecimal digits, not {len(digits)}")
    bitmap = bytes.fromhex(digits + "0" * (needed % 2))
    if mode.lower() == "m":
        bitmap = _unmask(bitmap, grid.size)
    start = None if row is None else (int(row), int(column))
    return Reading(board=board_of_bits(grid, "".join(f"{byte:08b}" for byte in bitmap), start))


def write_game_id(board: Board) -> str:
    """Masked, as the game shows it, so that the ID gives nothing away."""
    grid = board.grid
    bits = bits_of_board(board, 8)
    digits = _mask(int(bits, 2).to_bytes(len(bits) // 8), grid.size).hex()[: -(-grid.size // 4)]
    start = "" if board.start is None else f"{board.start[1]},{board.start[0]},"
    return f"{grid.width}x{grid.height}:{start}m{digits}\n"


def _mask(bitmap: bytes, cells: int) -> bytes:
    left, right = bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]
    left = _scramble(left, right)
    return left + _clear_padding(_scramble(right, left), cells)


def _unmask(bitmap: bytes, cells: int) -> bytes:
    left, right = bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]
    right = _clear_padding(_scramble(right, left), cells)
    return _scramble(left, right) + right


def _scramble(half: bytes, key: bytes) -> bytes:
    blocks = range(len(half) // 20 + 1)
    stream = b"".join(hashlib.sha1(key + str(block).encode(), usedforsecurity=False).digest() for block in blocks)
    return bytes(a ^ b for a, b in zip(half, stream, strict=False))


def _clear_padding(half: bytes, cells: int) -> bytes:
    spare = -cells % 8
    return half[:-1] + bytes([half[-1] >> spare << spare])
