"""A second look at the lines that were taken for titles or comments, since a damaged row can pass for one.

Dropping the top or bottom row would leave a grid that reads well and gives wrong answers.
"""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile

from cspmine.base.errors import InputError
from cspmine.formats.reading import Options
from cspmine.formats.text import quoted
from cspmine.formats.typed.axis_labels import heads_columns
from cspmine.formats.typed.symbols import SPACE, canonical, setting
from cspmine.formats.typed.tokenizer import MATRIX_VALUES, RULE, Line, cut, split_fields

_TELLING_CELLS = 3  # fewer can stand in a title by chance
_FORMULA_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,}[!?])")
_TITLE = re.compile(r"[#%] .*|[^:]*[^\W\d_][ #]*[0-9][-0-9./]*")  # a comment, or such as "Game 1234"


def check_skipped(
    skipped: dict[int, str], prose: list[Line], rows: list[Line], known: Collection[str], options: Options
) -> None:
    """Refuse to pass over a line that may hide a row. `skipped` holds the text of each by its number."""
    first, last, width = rows[0], rows[-1], len(rows[0].cells)
    used = {cell for row in rows for cell in row.cells} | set("012345678")
    sentences = {line.number: line for line in prose}
    for number, text in skipped.items():
        bare = text.strip(" >")
        is_near = first.number - 2 <= number <= last.number + 2
        if (is_near or bare.startswith("##")) and _is_made_of_cells(text, first, used):
            raise InputError(
                f"line {number} may be a row, but is unlike the others; mend or remove it, or if its spaces are "
                f"cells give {setting({**options.symbols, SPACE: 0})}"
            )
        if not is_near or bare.startswith("//") or RULE.fullmatch(bare):
            continue
        if slip := _slip(bare, first, {*known, *used, *MATRIX_VALUES}):
            is_title = _TITLE.fullmatch(bare) and not (first.separator and len(split_fields(bare, first.separator)) > 2)
            if (first.separator or _slip(bare, first, used)) and not is_title:
                raise InputError(
                    f"line {number}, column {text.find(slip) + 1}: {quoted(slip)} is not a cell, but the rest of the "
                    "line looks like a row; mend it, or begin the line with // if it is a comment"
                )
        line = sentences.get(number)
        if line and first.number < number < last.number:
            raise InputError(f"line {number}: text among the rows of the grid; begin a comment with #")
        beside = number in (first.number - 1, last.number + 1)
        if slip or (line and beside and len(line.filled) == width and line.separator == first.separator):
            options.note(f"read line {number} as text, not as a row")


def _is_made_of_cells(text: str, row: Line, used: set[str]) -> bool:
    """A mark that begins a comment may be a cell as well, as `#` often is."""
    bare, is_as_long = text.strip(" >"), len(text) == len(row.text)
    marks = set(bare) - {" ", row.separator}
    if len(marks) < 2 or (RULE.fullmatch(bare) and not marks <= used):
        return False
    is_heading = re.match(r"(?:#+|//|%) ", bare)
    if marks - used == {bare[0]} and bare[0] in "#%/":
        return is_as_long or (bare.count(bare[0]) > 1 and not is_heading)
    return marks <= used or (is_as_long and bare[0] in used & {*"#%/"} and not row.separator and " " not in bare)


def _slip(text: str, row: Line, symbols: Collection[str]) -> str | None:
    """What keeps `text` from being a row like `row`, if the rest of it would make one."""
    cells: Sequence[str]
    if row.separator:
        fields = [field.strip() for field in split_fields(text, row.separator)]
        cells = [field for field in fields if canonical(field) in symbols]
        slip = max((field for field in fields if field not in cells), key=len, default="")
    else:
        before = "".join(takewhile(symbols.__contains__, text))
        cells = before + "".join(takewhile(symbols.__contains__, reversed(text[len(before) :])))
        slip = text[len(before) :][: len(text) - len(cells)].strip()
    # A spreadsheet pads its title with empty cells, so those are no evidence by themselves.
    enough = any(cells) and len(cells) >= max(len(row.cells) - 1, 1 if _FORMULA_ERROR.match(slip) else _TELLING_CELLS)
    line = cut(0, text, symbols)
    return slip if enough and not (len(line.filled) > len(row.cells) and heads_columns(line)) else None
