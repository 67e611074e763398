"""puzz.link's `mines` links: a pen-and-paper puzzle, with no mine total."""

import re
from urllib.parse import unquote

from cspmine.base.errors import InputError
from cspmine.board.position import COVERED, NUMBERLESS, Position
from cspmine.formats.reading import Options, Reading
from cspmine.formats.text import quoted

LINK = re.compile(r"(?:/p(?:\.html)?\?|^(?=mines/))([a-z_]{1,30})/(?:v:/)?([0-9]{1,9})/([0-9]{1,9})(?:/([-+.\w]*))?")

_CELLS = {
    **{str(clue): bytes([clue]) for clue in range(COVERED)},
    **{letter: bytes([COVERED]) * run for run, letter in enumerate("ghijklmnopqrstuvwxyz", 1)},
    ".": bytes([NUMBERLESS]),
}


def read_puzzlink(text: str, options: Options) -> Reading:
    link = LINK.search(unquote(text.strip()))
    if link is None:
        raise InputError("a puzz.link link looks like https://puzz.link/p?mines/5/3/001h012h01i")
    if link[1] not in ("mines", "mines_edit", "mines_play"):
        raise InputError(f"this link holds a puzzle of the kind {quoted(link[1])}, and only 'mines' can be read")
    grid, body = options.grid(int(link[2]), int(link[3])), link[4] or ""
    if stray := next((mark for mark in body if mark not in _CELLS), None):
        raise InputError(f"{quoted(stray)} in the link is neither a clue from 0 to 8 nor a run of covered cells")
    codes = b"".join(map(_CELLS.__getitem__, body[: grid.size + 2]))
    if len(codes) == grid.size + 1 and body.endswith("."):  # the link ends a sentence
        codes = codes[:-1]
    if len(codes) != grid.size:
        fault = "is cut short" if len(codes) < grid.size else "is too long"
        raise InputError(f"the link {fault} for the {grid.size} cells of a {grid.width}x{grid.height} board")
    return Reading(Position(grid, codes), covered_is_certain=True)
