"""The lines above a typed grid that give its size or its mine total."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from cspmine.base.errors import InputError
from cspmine.formats.reading import Options
from cspmine.formats.stated_totals import TOTAL_LINE
from cspmine.formats.typed.tokenizer import Line

_THIRD = r"(?: ?[x/] ?|,? (?:with )?(?=[0-9]+ (?:mine|bomb)s))([0-9]{1,30})(?: mines| bombs)?"
SIZE_LINE = re.compile(rf'[\s,;"]*+([0-9]{{1,30}}) ?x ?([0-9]{{1,30}})(?:{_THIRD})?[\s,;"]*+', re.IGNORECASE)
HEADER_LINE = re.compile(f"{SIZE_LINE.pattern}|{TOTAL_LINE.pattern}", re.IGNORECASE)

_MOST_IN_A_CORNER = "3"  # a row that ends in a higher clue cannot be the top one
_NUMBER = re.compile(r"0|[1-9][0-9]{0,29}")


@dataclass(frozen=True)
class Header:
    """`size` is width and height. `length` counts the lines that the header takes."""

    kind: Literal["none", "mine", "size", "hakank", "janko", "total"] = "none"
    size: tuple[int, int] | None = None
    mines: int | None = None
    length: int = 0


def find_header(lines: list[Line], known: Collection[str], options: Options) -> Header:
    """The header that `lines` begin with: lines that look like one, and either are no rows or are true of the rest."""
    header = _proposed(lines)
    own, rest = lines[: header.length], lines[header.length :]
    if not own or options.format == "mine" == header.kind:
        return header
    if not rest:
        return header if header.kind in ("mine", "size") and not set(own[0].filled) <= set("012xX") else Header()
    fits, cells = header.size == (len(rest[0].cells), len(rest)), {cell for row in rest for cell in row.cells}
    if any(line.misfit(rest[0]) or not set(line.cells) <= set(known) - {""} for line in own):
        is_row = own[0].filled == tuple("123")[: len(rest[0].cells) - 1] or len(own[0].cells) == len(rest[0].cells)
        return Header() if header.kind == "janko" and is_row and not fits else header
    if header.kind in ("mine", "size"):  # `x` is also a covered cell, so `1x1x1` may be a row
        no_corner = max(own[0].cells[0], own[0].cells[-1]) > _MOST_IN_A_CORNER and not options.torus
        if fits or no_corner or cells & set("Hh?"):
            return header
        options.note(f"read line {own[0].number} as a row, since it is not the size of the grid below it")
    if header.kind != "janko" or not fits:
        return Header()
    # Only the collection that uses this header marks cells with a dash.
    is_header = "-" in cells or (header.mines is not None and own[0].cells != tuple("232") and not options.torus)
    role = "ROWS COLUMNS MINES" if is_header else "a row of clues"
    options.note(f"read line {own[0].number} as {role}; a WIDTHxHEIGHT line above the rows changes that")
    return header if is_header else Header()


def _proposed(lines: list[Line]) -> Header:
    if size := SIZE_LINE.fullmatch(lines[0].text) or SIZE_LINE.fullmatch(lines[0].separator.join(lines[0].cells)):
        return Header("mine" if size[3] else "size", (int(size[1]), int(size[2])), int(size[3]) if size[3] else None, 1)
    first, second = _numbers(lines[0]), _numbers(lines[1]) if lines[2:] else []
    # Two long rows of clues above a ragged row are better reported as that.
    short = len(lines[0].cells) < 3 or "9" in lines[0].cells or (second and second[0] == len(lines[2].cells))
    if len(first) == len(second) == 1 and min(*first, *second) > 0 and short:
        return Header("hakank", (second[0], first[0]), None, 2)
    if len(first) == 1 and lines[1:] and lines[1].separator and (lines[0].misfit(lines[1]) or first[0] > 8):
        return Header("total", None, first[0], 1)
    if len(first) in (2, 3) and min(first[:2]) > 0:
        return Header("janko", (first[1], first[0]), first[2] if first[2:] else None, 1)
    return Header()


def check_header(header: Header, line: Line, width: int, height: int) -> None:
    if header.size and header.size != (width, height):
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
