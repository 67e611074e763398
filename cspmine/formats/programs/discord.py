"""Discord spoiler boards. The text holds the answer, so the position keeps only the cells outside spoilers."""

import re
from dataclasses import replace

from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.board.grid import MAX_SIDE, Grid, cell_name
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.formats.reading import Options, Reading, first_misfit, played_board
from cspmine.formats.text import quoted, split_lines

_MOST_EMOJIS = 6  # tried as the zero, or named in a message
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
    named = _CLUES | {symbol: code for symbol, code in options.symbols.items() if code < COVERED}
    solved = _solved(grid, [emoji for emoji, _ in cells], named, options)
    board = Board(grid, solved.flags)
    codes = bytes(COVERED if hidden else code for code, (_, hidden) in zip(solved.codes, cells, strict=True))
    return played_board(replace(solved, codes=codes, mines=board.mines), board)


def _solved(grid: Grid, emojis: list[str], clues: dict[str, int], options: Options) -> Position:
    """The board with every spoiler lifted. Each other emoji is a mine, but for one that only fits as the zero."""
    others = sorted(set(emojis) - clues.keys())
    may_be_zero = [] if 0 in map(clues.get, emojis) else [emoji for emoji in others if emoji not in options.symbols]
    misfits = []
    for zero in (None, *may_be_zero[:_MOST_EMOJIS]):
        solved = Position(grid, bytes(0 if emoji == zero else clues.get(emoji, FLAG) for emoji in emojis))
        if misfit := first_misfit(solved, Board(grid, solved.flags)):
            misfits.append(misfit)
            continue
        if zero:
            options.note(f"read {zero} as a zero, since the numbers rule out a mine; --symbols changes that")
        return solved
    raise InputError(
        f"the cell {cell_name(max(misfits))} does not fit the mines of the layout, "
        f"with {', '.join(others[:_MOST_EMOJIS]) or 'nothing'} read as a mine{' or as a zero' * bool(may_be_zero)}"
    )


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
