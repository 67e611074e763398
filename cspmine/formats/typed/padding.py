"""The empty rows and columns that a spreadsheet saves around a grid."""

from cspmine.formats.reading import Options
from cspmine.formats.typed.axis_labels import heads_columns
from cspmine.formats.typed.row_finder import usual_width
from cspmine.formats.typed.symbols import EMPTY, PLAIN
from cspmine.formats.typed.tokenizer import Line

_BESIDE_A_ZERO = {EMPTY, *"12345"}


def without_padding(lines: list[Line], size: tuple[int, int] | None, options: Options) -> list[Line]:
    """Drop a spreadsheet's empty rows and outer columns, unless empty cells are how this grid marks something."""
    filled = [line for line in lines if line.filled]
    if not filled or not any(EMPTY in line.cells for line in lines):
        return lines
    if not any(line.separator for line in filled):
        return filled
    width = usual_width(filled)
    whole = [line for line in lines if line.filled or len(line.cells) == width]
    if size == (width, len(whole)) or (size is None and (EMPTY in options.symbols or _empties_fit_as_zeros(whole))):
        return whole
    margin = min(line.cells.index(line.filled[0]) for line in filled)
    trimmed = [line.with_cells(_without_trailing_empties(line.cells[margin:])) for line in filled]
    body = trimmed[1:] or trimmed
    has_gaps = (
        any(EMPTY in line.cells for line in body)
        or len({len(line.cells) for line in trimmed if EMPTY in line.cells} | {len(line.cells) for line in body}) > 1
    )
    marks_covered = any(
        PLAIN.get(cell) == PLAIN["?"] or cell in (".", "-", "-1", "10") for line in body for cell in line.cells
    )
    first_fits = heads_columns(trimmed[0]) or (
        EMPTY not in trimmed[0].cells and len(trimmed[0].cells) == len(body[0].cells)
    )
    if marks_covered and not has_gaps and first_fits:
        if size is None and (len(body[0].cells) < len(filled[-1].cells) or len(filled) < len(whole)):
            options.note("left out rows or columns that are wholly empty; --symbols 'empty=covered' keeps them")
        return trimmed
    if size is None:
        _note_empty_edges(whole, options)
    return whole


def _note_empty_edges(rows: list[Line], options: Options) -> None:
    """Where empty cells mark something, nothing tells a stray separator from a row or a column of them."""
    empty = [f"line {row.number}" for row in rows if not row.filled][:3]
    empty += [f"the {side} column" for side, at in (("first", 0), ("last", -1)) if not any(r.cells[at] for r in rows)]
    if empty:
        size = f"{len(rows[0].cells)}x{len(rows)}"
        options.note(f"read a {size} board, parts of which are wholly empty: {', '.join(empty)}; check that size")


def _empties_fit_as_zeros(lines: list[Line]) -> bool:
    """Whether the grid has no 0, and only clues touch its empty cells, as they do after a flood."""
    rows = [line.cells for line in lines]
    if len(set(map(len, rows))) > 1 or any("0" in row for row in rows):
        return False
    return all(
        _BESIDE_A_ZERO.issuperset(near[max(column - 1, 0) : column + 2])
        for number, row in enumerate(rows)
        for column, cell in enumerate(row)
        if cell == EMPTY
        for near in rows[max(number - 1, 0) : number + 2]
    )


def _without_trailing_empties(cells: tuple[str, ...]) -> tuple[str, ...]:
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells[:end]
