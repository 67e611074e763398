"""The empty rows and columns that a spreadsheet saves around a grid, or that a table puts between its rows."""

from dataclasses import replace
from math import gcd

from cspmine.board.position import COVERED, FLAG
from cspmine.formats.reading import Options
from cspmine.formats.typed.axis_labels import counts_up, heads_columns
from cspmine.formats.typed.symbols import EMPTY, PLAIN, Meanings, with_both_cases
from cspmine.formats.typed.tokenizer import Line, model_row


def without_padding(lines: list[Line], size: tuple[int, int] | None, options: Options) -> list[Line]:
    """Drop empty rows and outer columns, unless empty cells are how this grid marks something."""
    filled = [line for line in lines if line.filled]
    if not any(line.separator for line in filled) or not any(EMPTY in line.cells for line in lines):
        return filled or lines
    width = len(model_row(filled).cells)
    whole = [line for line in lines if line.filled or len(line.cells) == width]
    if size == (width, len(whole)) or (size is None and options.symbols.get(EMPTY, 0) != 0):
        return whole
    columns = [column for line in filled for column, cell in enumerate(line.cells) if cell]
    trimmed = [replace(line, cells=line.cells[min(columns) : max(columns) + 1]) for line in filled]
    body = trimmed[heads_columns(trimmed[0]) :] or trimmed
    codes = PLAIN | with_both_cases(options.symbols) | {EMPTY: 0, "11": FLAG}
    used = {cell for line in body for cell in line.cells[_has_label(body) :]}
    has_covered = any(codes.get(cell, COVERED) == COVERED for cell in used)
    # Naming a symbol must not turn a stray separator into a column.
    is_stray = EMPTY not in used and len(trimmed[0].cells) == width - 1 and not used.isdisjoint(options.symbols)
    if (has_covered or is_stray) and (not {"0", EMPTY} <= used or EMPTY in options.symbols):
        step = gcd(*(line.number - body[0].number for line in body))
        if step > 1 and body[0].separator == "|":  # no row of zeros lies beside a covered cell, so these are spacers
            whole = [line for line in whole if line.filled or (line.number - body[0].number) % step == 0]
        inner = _without_false_zeros(whole, codes)
        # A stray separator adds only a last column. Any other margin that is no cells shows that the grid is padded.
        is_padded = len(inner) < len(whole) or inner[0].cells != whole[0].cells[: len(inner[0].cells)]
        if (size or is_padded or _has_label(body) or "0" in used) and EMPTY not in used:
            inner = trimmed
        if inner != whole and (size is None or inner is trimmed):
            if size is None:
                options.note("left out rows or columns that are wholly empty; --symbols 'empty=covered' keeps them")
            return inner
    # Nothing tells a stray separator from a row or a column of empty cells.
    empty = [f"line {row.number}" for row in whole if not row.filled][:3]
    empty += [f"the {side} column" for side, at in (("first", 0), ("last", -1)) if not any(r.cells[at] for r in whole)]
    if empty and size is None:
        options.note(f"read a {width}x{len(whole)} board, parts of which are wholly empty: {', '.join(empty)}")
    return whole


def _has_label(body: list[Line]) -> bool:
    return len(body) > 1 and counts_up([line.cells[0] for line in body if line.cells])


def _without_false_zeros(lines: list[Line], codes: Meanings) -> list[Line]:
    """Drop each empty margin that touches a cell that is not open. If it did hold zeros, this only claims less."""
    places = [(row, column, cell) for row, line in enumerate(lines) for column, cell in enumerate(line.cells) if cell]
    shut = [place for place in places if codes.get(place[2], COVERED) in (COVERED, FLAG)]
    spans = []
    for axis in (0, 1):
        filled, touching = [int(place[axis]) for place in places], {place[axis] for place in shut}
        spans.append(
            slice(min(filled) * (min(filled) in touching), max(filled) + 1 if max(filled) in touching else None)
        )
    return [replace(line, cells=line.cells[spans[1]]) for line in lines[spans[0]]]
