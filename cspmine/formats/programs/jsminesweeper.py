"""JSMinesweeper's analysis links: a position, run-length coded."""

import re
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits

from cspmine.base.errors import InputError
from cspmine.board.grid import Grid, cell_name
from cspmine.board.position import COVERED, Position
from cspmine.formats.programs.links import query_value
from cspmine.formats.reading import OnNote, Options, Reading

BARE_CODE = re.compile(r"(?:[a-e][a-zA-Z0-9]){2}a[a-q][a-zA-Z0-9]{3,}")  # the first digits of any size within the limit

_PAGE = "https://davidnhill.github.io/JSMinesweeper/index.html"
_BASE_62 = ascii_lowercase + ascii_uppercase + digits
_HEADER_DIGITS = (2, 2, 4)  # width, height, total

# Each symbol writes its run lengths in digits of its own; one with a single digit repeats it.
# H is covered and O a flag. I and F are the same, but have been subtracted from the clues around them.
_DIGITS = {
    **dict(zip("012345678", ["abcdefghij", "klmnopq", "rstuv", "wxyzA", "BCDE", "FGH", "IJK", "L", "M"], strict=True)),
    **{"I": "NOPQ", "H": "RSTUVWXYZ0", "F": "12345678", "O": "9"},
}
_OWNER = {digit: symbol for symbol, own in _DIGITS.items() for digit in own}


def read_analysis_link(text: str, options: Options) -> Reading:
    code = query_value(text, "analysis") or text.strip()
    if not re.fullmatch(r"[a-zA-Z0-9]{9,}", code):
        raise InputError("an analysis string is nine or more letters and digits; this one is cut short or damaged")
    width, height, total = (_number(part, _BASE_62) for part in (code[:2], code[2:4], code[4:8]))
    grid = options.grid(width, height)
    symbols = _expand(code[8:], grid.size)
    cells = list(symbols.translate(str.maketrans("IHO", "??F")))
    adjacency = Grid(width, height).adjacency
    for index, symbol in enumerate(symbols):
        if symbol.isdigit():
            clue = int(symbol) + sum(symbols[neighbour] in "IF" for neighbour in adjacency[index])
            if clue >= COVERED:
                raise InputError(f"the analysis string puts a {clue} at {cell_name(grid.cell(index))}")
            cells[index] = str(clue)
    rows = ["".join(cells[start : start + width]) for start in range(0, grid.size, width)]
    return Reading(Position.from_rows(rows, total, torus=options.torus))


def _expand(body: str, size: int) -> str:
    too_long = InputError(f"the analysis string holds more than the {size} cells of its board")
    if len(body) > size:
        raise too_long
    runs = []
    left = size
    for symbol, group in groupby(body, _OWNER.__getitem__):
        own, written = _DIGITS[symbol], "".join(group)
        length = len(written) if len(own) == 1 else _number(written.lstrip(own[0])[:20], own)
        left -= length
        if left < 0:
            raise too_long
        runs.append(symbol * length)
    if left:
        raise InputError(f"the analysis string holds {size - left} of its board's {size} cells; it may be cut short")
    return "".join(runs)


def write_analysis_link(position: Position, note: OnNote) -> str:
    assert position.mines is not None
    if position.mines >= len(_BASE_62) ** _HEADER_DIGITS[-1]:
        raise InputError(f"a JSMinesweeper link cannot hold a total of {position.mines}")
    symbols = list("".join(position.rows).translate(str.maketrans("?F", "HO")))
    if symbols[0] == "O":
        _subtract_corner_flag(symbols, Grid(position.width, position.height), note)
    sizes = position.width, position.height, position.mines
    header = "".join(_written(n, _BASE_62).rjust(length, "a") for n, length in zip(sizes, _HEADER_DIGITS, strict=True))
    body = "".join(_written(len(list(run)), _DIGITS[symbol]) for symbol, run in groupby(symbols))
    return f"{_PAGE}?board={'x'.join(map(str, sizes))}&analysis={header}{body}\n"


def _subtract_corner_flag(symbols: list[str], grid: Grid, note: OnNote) -> None:
    """JSMinesweeper discards a board that begins with O, so the first cell must be written another way."""
    clues = [index for index in grid.adjacency[0] if symbols[index].isdigit()]
    if any(symbols[index] == "0" for index in clues):
        note("the link drops the flag on r1c1, which JSMinesweeper cannot load beside a 0")
        symbols[0] = "H"
        return
    symbols[0] = "F"
    for index in clues:
        symbols[index] = str(int(symbols[index]) - 1)


def _number(written: str, alphabet: str) -> int:
    return sum(alphabet.index(digit) * len(alphabet) ** power for power, digit in enumerate(reversed(written)))


def _written(number: int, alphabet: str) -> str:
    if len(alphabet) == 1:
        return alphabet * number
    high, low = divmod(number, len(alphabet))
    return (_written(high, alphabet) if high else "") + alphabet[low]
