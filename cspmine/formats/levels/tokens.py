"""A position typed on another tiling or under other rules.

No other program writes these, so there is one way to, and nothing is guessed: a clue that lies, or counts far cells,
leaves little to test a guess against.
"""

import re
from collections.abc import Sequence
from typing import Any

from cspmine.base.errors import InputError
from cspmine.board.position import HOLE, SYMBOLS, Position
from cspmine.formats.other_keys import says_classic
from cspmine.formats.reading import Options, Reading
from cspmine.formats.stated_totals import TOTAL_LINE, with_stated_totals
from cspmine.formats.text import quoted, split_lines
from cspmine.formats.typed.headers import SIZE_LINE

_USUAL = {"H": "?", "h": "?", "f": "F", "*": "F", "s": "S", "_": "S", HOLE: None}
_COMMENT = re.compile(r"\s*(?:#|//).*[A-Za-z]{3}")
_SETTING = re.compile(r"\s*(tiling|rules) *[:=] *(\w+)[\s,;]*", re.IGNORECASE)  # one that changes nothing is left to us
_CELL = re.compile(rf"[?FS{HOLE}]|(?:[A-Z]{{1,2}}'?:)?-?[0-9.]+")
_SEPARATOR = re.compile(r" *[,;\t] *| +")


def has_tagged_clue(text: str) -> bool:
    """Whether some line is a row of tokens, of which one names its own rule."""
    rows = (_SEPARATOR.split(line.strip()) for line in text.splitlines() if ":" in line)
    return any("?" in row and all(_CELL.fullmatch(cell) for cell in row) for row in rows)


def read_tokens(text: str, options: Options) -> Reading:
    lines = {number: line.replace('"', "") for number, line in enumerate(split_lines(text), 1)}
    totals = list(filter(TOTAL_LINE.fullmatch, lines.values()))
    for number, line in list(lines.items()):
        if (setting := _SETTING.fullmatch(line)) and says_classic(setting[2]):
            options.stating(**{setting[1].lower(): "square" if setting[1].lower() == "tiling" else ()})
            del lines[number]
    lines = {
        number: line.strip(" " if "\t" in line.strip() else None)  # a tab at the end may be an empty cell
        for number, line in lines.items()
        if line.strip() and line not in totals and not _COMMENT.match(line)
    }
    header = SIZE_LINE.fullmatch(lines[min(lines)]) if lines else None
    if header:
        del lines[min(lines)]
    if not lines:
        raise InputError("the input has no rows of cells")
    is_spaced = any(map(_SEPARATOR.search, lines.values())) or (header and header[1] == "1")
    rows = [_SEPARATOR.split(line) if is_spaced else list(line) for line in lines.values()]
    for number, row in zip(lines, rows, strict=True):
        if "" in row:
            raise InputError(
                f"line {number}, cell {row.index('') + 1} is empty: write ? if it is covered, or remove it"
            )
    position = token_position(rows, options)
    if header and (int(header[1]), int(header[2])) != (position.width, position.height):
        raise InputError(f"the header says {header[1]}x{header[2]}, but the grid is {position.width}x{position.height}")
    if not header and (_is_numbering(rows[0]) or _is_numbering([row[0] for row in rows])):
        size = f"{position.width}x{position.height}"
        raise InputError(f"the rows or columns seem to be numbered: remove the numbers, or write {size} above the grid")
    return Reading(with_stated_totals(position, totals, int(header[3]) if header and header[3] else None))


def token_position(rows: Sequence[Any], options: Options) -> Position:
    symbols = _USUAL | {symbol: SYMBOLS[code] for symbol, code in options.symbols.items()}

    def token(cell: Any) -> str | None:
        if cell is not None and not isinstance(cell, str) and str(cell) not in {*symbols, *"012345678"}:
            raise InputError(
                f'{quoted(cell)} may be a clue or a code: write a clue as text, and "?" for a covered cell'
            )
        return None if cell is None else symbols.get(str(cell), str(cell))

    if options.cut:
        raise InputError("only a board of the classic game can be cut")
    tokens = [list(map(token, row)) if isinstance(row, str | list) else row for row in rows]
    return Position.from_rows(tokens, torus=options.torus, tiling=options.tiling, rules=options.rules)


def _is_numbering(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and list(cells) in ([str(n + first) for n in range(len(cells))] for first in (0, 1))
