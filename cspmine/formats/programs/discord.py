"""Discord spoiler boards. The text holds the answer, so the position keeps only the cells outside spoilers."""

import re
from dataclasses import replace

from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.board.grid import MAX_SIDE
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.formats.reading import Options, Reading, played_board
from cspmine.formats.text import quoted, split_lines

_NAMES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
_CLUES = {written: clue for clue, name in enumerate(_NAMES) for written in (str(clue), f":{name}:")}
_EMOJI = r"<a?:\w{1,40}:[0-9]{1,25}>|:[\w+-]{1,40}:|[0-8]|[\u2190-\u2bff\U0001f000-\U0001faff]"
_CELL = re.compile(rf" *+(?:\|\| *+`?({_EMOJI})`? *+\|\||({_EMOJI}))")
_SPOILER = re.compile(rf"\|\| *+`?(?:{_EMOJI})`? *+\|\|")
_NAMED_CLUE = re.compile(f":({'|'.join(_NAMES)}):")


def is_discord(text: str) -> bool:
    """A table with empty cells has double bars too, but it has single ones as well."""
    if _NAMED_CLUE.search(text):
        return True
    return "||" in text and _SPOILER.search(text) is not None and "|" not in text.replace("||", "")


def read_discord(text: str, options: Options) -> Reading:
    rows = _rows(text)
    grid = options.grid(len(rows[0]), len(rows))
    cells = [cell for row in rows for cell in row]
    clues = _CLUES | {symbol: code for symbol, code in options.symbols.items() if code < COVERED}
    solved = Position(grid, bytes(clues.get(emoji, FLAG) for emoji, _ in cells))
    board = Board(grid, solved.flags)
    try:
        played_board(solved, board)
    except InputError as error:
        others = ", ".join(sorted({emoji for emoji, _ in cells} - clues.keys())[:4]) or "nothing"
        raise InputError(f"{error}, with {others} read as a mine; --symbols 'EMOJI=0' names a zero") from None
    codes = bytes(COVERED if hidden else code for code, (_, hidden) in zip(solved.codes, cells, strict=True))
    return played_board(replace(solved, codes=codes, mines=board.mines), board)


def _rows(text: str) -> list[list[tuple[str, bool]]]:
    """Each cell's emoji, and whether a spoiler hides it. A bot's message above or below the board is passed over."""
    rows: list[list[tuple[str, bool]]] = []
    for number, line in enumerate(split_lines(text), 1):
        line = line.strip().lstrip("> ").replace("\t", " ")
        row: list[tuple[str, bool]] = []
        end = 0
        while (cell := _CELL.match(line, end)) and len(row) <= MAX_SIDE:
            row.append((cell[1] or cell[2], cell[1] is not None))
            end = cell.end()
        if len(row) > MAX_SIDE or len(rows) > MAX_SIDE:
            raise InputError(f"line {number}: the board is too large; the limit is {MAX_SIDE} cells a side")
        if end < len(line) and ("||" in line or len(_NAMED_CLUE.findall(line)) > 1):
            raise InputError(f"line {number}, column {end + 1}: {quoted(line[end:])} is not an emoji or a spoiler")
        if row and end == len(line):
            if rows and len(row) != len(rows[0]):
                raise InputError(f"line {number}: this row has {len(row)} cells, but the first has {len(rows[0])}")
            rows.append(row)
    if not rows:
        raise InputError("the input holds no row of emoji")
    return rows
