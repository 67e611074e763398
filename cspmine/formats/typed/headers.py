"""The lines above a typed grid that give its size or its mine total."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from cspmine.base.errors import InputError
from cspmine.board.position import Position
from cspmine.formats.reading import Options, total_from_counter
from cspmine.formats.typed.tokenizer import Line

_PADDING = r"[\s,;\"]{0,600}+"
_SIZE = r"([0-9]{1,30}) ?x ?([0-9]{1,30})(?: ?[x/] ?([0-9]{1,30}))?"
_LEFT = r"([ _]left|[ _]remaining)?"
_TOTAL = (
    rf"(?:#|//)? ?(?:(?:total[ _]|num_)?mines|(?:mine )?total|mine[ _]count){_LEFT}[ :=,;\t]{{1,9}}([0-9]{{1,9}})"
    rf"|([0-9]{{1,9}}) mines{_LEFT}"
)
SIZE_LINE = re.compile(_PADDING + _SIZE + _PADDING, re.IGNORECASE)
TOTAL_LINE = re.compile(f"{_PADDING}(?:{_TOTAL}){_PADDING}", re.IGNORECASE)
HEADER_LINE = re.compile(f"{SIZE_LINE.pattern}|{TOTAL_LINE.pattern}", re.IGNORECASE)

_SIZE_WITH_WORDS = re.compile(r"\s*+([0-9]{1,30} ?x ?[0-9]{1,30}),? (?:with )?([0-9]{1,9}) mines\s*", re.IGNORECASE)
_MOST_IN_A_CORNER = "3"  # a row that ends in a higher clue cannot be the top one
_NUMBER = re.compile(r"0|[1-9][0-9]{0,29}")


@dataclass(frozen=True)
class Header:
    """`size` is width and height. `length` counts the lines that the header takes."""

    kind: Literal["none", "mine", "size", "hakank", "janko", "total"] = "none"
    size: tuple[int, int] | None = None
    mines: int | None = None
    length: int = 0


def bare_size_line(text: str) -> str:
    """`9x9, 10 mines` as `9x9x10`, and any other line as it is."""
    match = _SIZE_WITH_WORDS.fullmatch(text)
    return text if match is None else f"{match[1]}x{match[2]}"


def with_stated_totals(position: Position, texts: list[str]) -> Position:
    """The position with the total that lines such as `Mines: 10` or `7 mines left` give."""
    for match in filter(None, map(TOTAL_LINE.fullmatch, texts)):
        number = int(match[2] or match[3])
        total = total_from_counter(position, number) if match[1] or match[4] else number
        if position.mines not in (None, total):
            raise InputError(f"the input states two mine totals, {position.mines} and {total}")
        position = position.with_mines(total)
    return position


def find_header(lines: list[Line], known: Collection[str], options: Options) -> Header:
    """The header that `lines` begin with. A line that could as well be a row of the grid is taken for one."""
    first, *rest = lines
    if match := SIZE_LINE.fullmatch(first.text) or (not first.separator and SIZE_LINE.fullmatch("".join(first.cells))):
        size = int(match[1]), int(match[2])
        no_corner = not options.torus and max(match[1][0], (match[3] or match[2])[-1]) > _MOST_IN_A_CORNER
        if options.format == "mine" or no_corner or not _is_row_with_x(first, rest, size, known):
            return Header("mine" if match[3] else "size", size, int(match[3]) if match[3] else None, 1)
        options.note(f"read line {first.number} as a row, since it is not the size of the grid below it")
    numbers = _numbers(first)
    if not rest or not numbers:
        return Header()
    if len(numbers) == 1:
        return _lone_numbers(lines, numbers[0], known)
    if len(numbers) <= 3 and min(numbers[:2]) > 0 and _gives_rows_and_columns(first, rest, numbers, known, options):
        return Header("janko", (numbers[1], numbers[0]), numbers[2] if len(numbers) == 3 else None, 1)
    return Header()


def check_header(header: Header, line: Line, width: int, height: int) -> None:
    if header.size not in (None, (width, height)):
        assert header.size is not None
        order = "width" if header.kind in ("mine", "size") else "number of rows"
        hint = f" (this header gives the {order} first)" if header.size == (height, width) else ""
        raise InputError(
            f"line {line.number}: the header says {header.size[1]} rows and {header.size[0]} columns, "
            f"but the grid has {height} rows and {width} columns{hint}"
        )


def _numbers(line: Line) -> list[int]:
    words = line.filled if line.separator else ["".join(line.cells)]
    if line.set_off and not line.separator:
        words = [line.cells[0], "".join(line.cells[1:])]
    return [int(word) for word in words] if all(map(_NUMBER.fullmatch, words)) else []


def _could_be_row(line: Line, row: Line, known: Collection[str]) -> bool:
    return len(line.cells) == len(row.cells) and all(cell in known for cell in line.cells)


def _is_row_with_x(line: Line, rest: list[Line], size: tuple[int, int], known: Collection[str]) -> bool:
    """`x` is also a covered cell, so `1x1x1` may be a row."""
    if not rest:
        return set(line.filled) <= set("012xX")
    if size == (len(rest[0].cells), len(rest)) or not _could_be_row(line, rest[0], known):
        return False
    return not any(cell in ("H", "h", "?") for row in rest for cell in row.cells)


def _lone_numbers(lines: list[Line], first: int, known: Collection[str]) -> Header:
    second = _numbers(lines[1])
    if len(lines) > 2 and len(second) == 1 and first and second[0]:
        size = second[0], first
        all_rows = all(_could_be_row(line, lines[2], known) for line in lines[:2])
        # Two rows of clues of one length, above a ragged row, are better reported as that.
        ragged = len(lines[0].cells) == len(lines[1].cells) > 2 and size[0] != len(lines[2].cells)
        ragged = ragged and all(cell in known for cell in lines[0].cells)
        if not all_rows and not ragged and (len(lines[0].cells) <= 3 or len(lines[0].cells) != len(lines[-1].cells)):
            return Header("hakank", size, None, 2)
    if (
        lines[1].separator
        and not _could_be_row(lines[0], lines[1], known)
        and len(lines[0].filled) < len(lines[1].cells)
    ):
        return Header("total", None, first, 1)
    return Header()


def _gives_rows_and_columns(
    line: Line, rest: list[Line], numbers: list[int], known: Collection[str], options: Options
) -> bool:
    fits = numbers[:2] == [len(rest), len(rest[0].cells)]
    if len(line.cells) != len(rest[0].cells) or len(line.filled) < len(line.cells):
        is_labels = numbers in ([1, 2], [1, 2, 3]) and len(numbers) == len(rest[0].cells) - 1
        return fits or (not is_labels and len(line.cells) != len(rest[0].cells))
    if not fits or not rest[0].separator or not all(cell in known for cell in line.cells):
        return fits
    # As wide as the rows and true as a header. Only the collection that uses this header marks cells with a dash.
    dashes = any("-" in row.cells for row in rest)
    is_header = dashes or (len(numbers) == 3 and numbers != [2, 3, 2] and not options.torus)
    role = "ROWS COLUMNS MINES" if is_header else "a row of clues"
    options.note(f"read line {line.number} as {role}; a WIDTHxHEIGHT line above the rows changes that")
    return is_header
