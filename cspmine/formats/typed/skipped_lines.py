"""A second look at the lines that were taken for titles or comments, since a damaged row can pass for one.

Dropping the top or bottom row would leave a grid that reads well and gives wrong answers.
"""

import re
from collections.abc import Collection
from itertools import takewhile

from cspmine.base.errors import InputError
from cspmine.formats.reading import Options
from cspmine.formats.text import quoted
from cspmine.formats.typed.axis_labels import heads_columns
from cspmine.formats.typed.symbols import canonical
from cspmine.formats.typed.tokenizer import MATRIX_VALUES, Line, cut, prose_span, split_fields

_TELLING_CELLS = 3  # fewer can stand in a title by chance
_LONGEST_SLIP = 10  # characters in place of one cell, as in #DIV/0!
_SERIAL = re.compile(r"[^:]*[^\W\d_][ #]*[0-9][-0-9./]*")  # as in "Game 1234"
_MENTIONED_TOTAL = re.compile(r"\b[0-9]{1,5} ?(mines|bombs)\b|\b(mines|bombs)\W{1,3}[0-9]", re.IGNORECASE)


def check_passed_over(
    passed: dict[int, str], prose: list[Line], rows: list[Line], known: Collection[str], options: Options
) -> None:
    """Refuse to pass over a line that may hide a row. `passed` holds the text of each by its number."""
    first, last, width = rows[0], rows[-1], len(rows[0].cells)
    used = {cell for row in rows for cell in row.cells} | set("012345678")
    doubted = set()
    for number, text in passed.items():
        if not first.number - 2 <= number <= last.number + 2 or text.lstrip().startswith("//"):
            continue
        bare = text.strip(" >")
        slip = _slip_in_fields(bare, first, known) if first.separator else _slip_in_packed(bare, width, known)
        if slip and _may_be_title(bare, first, used):
            doubted.add(number)
        elif slip:
            raise InputError(
                f"line {number}, column {text.find(slip) + 1}: {quoted(slip)} is not a cell, but the rest of the line "
                "looks like a row; mend it, or begin the line with // if it is a comment"
            )
    for line in prose:
        if first.number < line.number < last.number:
            raise InputError(f"line {line.number}: text among the rows of the grid; begin a comment with #")
        if _has_row_beside_text(line, width, known):
            if not _SERIAL.fullmatch(line.text.strip()):
                raise InputError(f"line {line.number} mixes cells with text; put the text on a line of its own")
            doubted.add(line.number)
        beside = line.number in (first.number - 1, last.number + 1)
        if beside and len(line.filled) == width and line.separator == first.separator:
            doubted.add(line.number)
    for number in sorted(doubted):
        options.note(f"read line {number} as text, not as a row")


def note_mentioned_total(passed: dict[int, str], options: Options) -> None:
    """A number in a sentence may be the total or the counter, so it is pointed out and not taken."""
    number = next((number for number, text in passed.items() if _MENTIONED_TOTAL.search(text)), None)
    if number is not None and options.mines is None and options.mines_left is None:
        options.note(f"took no mine total from the text on line {number}; give --mines or --mines-left")


def _slip_in_fields(text: str, row: Line, known: Collection[str]) -> str | None:
    """The field that keeps `text` from being a row like `row`, if the others would make one."""
    words = [field.strip() for field in split_fields(text, row.separator)]
    strange = [word for word in words if canonical(word) not in known and canonical(word) not in MATRIX_VALUES]
    # A spreadsheet pads its title with empty cells, so those are no evidence by themselves.
    cells = [word for word in words if word not in strange]
    enough = any(cells) and len(cells) >= max(len(row.cells) - 1, _TELLING_CELLS)
    line = cut(0, text, known)
    labels = len(line.filled) > len(row.cells) and heads_columns(line)
    return max(strange, key=len) if enough and 1 <= len(strange) <= 3 and not labels else None


def _slip_in_packed(text: str, width: int, known: Collection[str]) -> str | None:
    before = len(list(takewhile(known.__contains__, text)))
    after = len(list(takewhile(known.__contains__, reversed(text[before:]))))
    slip = text[before : len(text) - after]
    enough = before + after >= max(width - 1, _TELLING_CELLS)
    return slip if enough and 0 < len(slip) <= _LONGEST_SLIP else None


def _may_be_title(text: str, row: Line, used: Collection[str]) -> bool:
    """Whether a line that could be a damaged row has an innocent reading too."""
    if re.match(r"# |% [^\W\d_]", text) and not (row.separator == " " and text[0] in used):
        return True
    if row.separator:
        return sum(field.strip() in used for field in split_fields(text, row.separator)) < _TELLING_CELLS - 1
    return " " in text or _SERIAL.fullmatch(text) is not None or not _slip_in_packed(text, len(row.cells), used)


def _has_row_beside_text(line: Line, width: int, known: Collection[str]) -> bool:
    start, end = prose_span(line.text, known) or (0, len(line.text))
    parts = (line.text[:start], line.text[end:].lstrip(":"))
    return any(
        max(width - 1, _TELLING_CELLS) <= len(cells) <= width and all(cell in known for cell in cells)
        for cells in (cut(line.number, part.strip(" \t,;:(|"), known).filled for part in parts)
    )
