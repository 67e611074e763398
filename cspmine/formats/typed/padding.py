"""The empty rows and columns that a spreadsheet saves around a grid, or that a table puts between its rows."""

from dataclasses import replace
from math import gcd

from cspmine.board.grid import Grid
from cspmine.board.position import COVERED, Position
from cspmine.formats.possible import floods
from cspmine.formats.reading import Options
from cspmine.formats.typed.axis_labels import heads_columns
from cspmine.formats.typed.symbols import EMPTY, PLAIN
from cspmine.formats.typed.tokenizer import Line, model_row


def without_padding(lines: list[Line], size: tuple[int, int] | None, options: Options) -> list[Line]:
    """Drop empty rows and outer columns, unless empty cells are how this grid marks something."""
    filled = [line for line in lines if line.filled]
    if not any(line.separator for line in filled) or not any(EMPTY in line.cells for line in lines):
        return filled or lines
    width = len(model_row(filled).cells)
    whole = [line for line in lines if line.filled or len(line.cells) == width]
    if size == (width, len(whole)) or (size is None and EMPTY in options.symbols):
        return whole
    columns = [column for line in filled for column, cell in enumerate(line.cells) if cell]
    trimmed = [replace(line, cells=line.cells[min(columns) : max(columns) + 1]) for line in filled]
    body = trimmed[heads_columns(trimmed[0]) :] or trimmed
    if any(PLAIN.get(cell) == COVERED or cell in (".", "-", "-1", "10") for line in body for cell in line.cells):
        step = gcd(*(line.number - body[0].number for line in body))
        if step > 1 and body[0].separator == "|":  # no row of zeros lies beside a covered cell, so these are spacers
            whole = [line for line in whole if line.filled or (line.number - body[0].number) % step == 0]
        if not any(EMPTY in line.cells for line in body) and (size or not _empties_flood(whole)):
            if size is None and (len(body[0].cells) < width or len(filled) < len(whole)):
                options.note("left out rows or columns that are wholly empty; --symbols 'empty=covered' keeps them")
            return trimmed
    # Nothing tells a stray separator from a row or a column of empty cells.
    empty = [f"line {row.number}" for row in whole if not row.filled][:3]
    empty += [f"the {side} column" for side, at in (("first", 0), ("last", -1)) if not any(r.cells[at] for r in whole)]
    if empty and size is None:
        options.note(f"read a {width}x{len(whole)} board, parts of which are wholly empty: {', '.join(empty)}")
    return whole


def _empties_flood(lines: list[Line]) -> bool:
    cells = [cell for line in lines for cell in line.cells]
    if "0" in cells or len({len(line.cells) for line in lines}) > 1:
        return False
    codes = bytes(0 if cell == EMPTY else 1 if cell in set("12345") else COVERED for cell in cells)
    return floods(Position(Grid(len(lines[0].cells), len(lines)), codes))
