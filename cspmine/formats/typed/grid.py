"""Grids as people type and save them, with or without a header; `.mine` is one of them."""

from collections.abc import Collection
from dataclasses import replace

from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.board.position import Position
from cspmine.formats.reading import Options, Reading, first_misfit, played_board
from cspmine.formats.text import quoted, split_lines
from cspmine.formats.typed.axis_labels import strip_labels
from cspmine.formats.typed.headers import (
    TOTAL_LINE,
    Header,
    bare_size_line,
    check_header,
    find_header,
    with_stated_totals,
)
from cspmine.formats.typed.padding import without_padding
from cspmine.formats.typed.row_finder import sift, usual_width, without_stray_lines
from cspmine.formats.typed.skipped_lines import check_passed_over, note_mentioned_total
from cspmine.formats.typed.symbols import BLANK_MARKS, DOT_MINE, PLAIN, cell_codes, with_both_cases
from cspmine.formats.typed.tokenizer import Line


def read_grid(text: str, options: Options) -> Reading:
    known = {*PLAIN, *BLANK_MARKS, *with_both_cases(options.symbols)}
    texts = split_lines(text)
    others = ["" if TOTAL_LINE.fullmatch(line) else bare_size_line(line) for line in texts]
    lines, prose = sift(others, known, options)
    if not any(line.filled for line in lines) and (prose or not lines):
        raise _no_grid(prose, known)
    lines = without_stray_lines(lines, known)
    header, rows = _header_and_rows(lines, prose, known, options)
    kept = {line.number for line in lines}
    passed = {number: line for number, line in enumerate(others, 1) if line.strip() and number not in kept}
    if header.size is None:  # a stated size would show that a row is missing
        check_passed_over(passed, prose, rows, known, options)
    _note_gap(rows, texts, options)

    table = DOT_MINE if header.kind == "mine" else PLAIN
    grid = options.grid(len(rows[0].cells), len(rows))
    codes = cell_codes([row.cells for row in rows], options, lambda r, c: rows[r].place(c), table)
    position = with_stated_totals(Position(grid, codes, header.mines), texts)
    if position.mines is None:
        note_mentioned_total(passed, options)
    return _with_layout(position, rows) if header.kind == "mine" else Reading(position)


def _header_and_rows(
    lines: list[Line], prose: list[Line], known: Collection[str], options: Options
) -> tuple[Header, list[Line]]:
    filled = [line for line in lines if line.filled]
    header = find_header(filled, known, options) if filled else Header()
    if options.format == "mine" and header.kind != "mine":
        raise InputError(f"line {lines[0].number}: a .mine file begins with WIDTHxHEIGHTxMINES, as in 30x16x99")
    if header.size:
        try:
            options.grid(*header.size)
        except InputError as error:
            raise InputError(f"line {filled[0].number}: {error}") from None
    rows = [line for line in lines if not header.length or line.number > filled[header.length - 1].number]
    if header.kind == "mine" and header.size:
        rows = _without_trailer(rows, prose, header.size, known)
    if not rows:
        raise InputError(f"line {filled[0].number}: the header has no grid below it")
    rows = strip_labels(without_padding(rows, header.size, options), known, header.size, options)
    _check_widths(rows, header.size[0] if header.size and any(len(r.cells) == header.size[0] for r in rows) else None)
    check_header(header, lines[0], len(rows[0].cells), len(rows))
    if header.kind == "total":
        options.note(f"read line {filled[0].number} as the mine total")
    if header.kind == "janko" and {"-", "#"} <= {cell for row in rows for cell in row.cells} - set(options.symbols):
        raise InputError(
            "'#' is ambiguous under this header: it could be covered, or a cell with no mine and no number; "
            "settle it with --symbols '-=covered,#=safe' or --symbols '-=0,#=covered'"
        )
    return header, rows


def _without_trailer(rows: list[Line], prose: list[Line], size: tuple[int, int], known: Collection[str]) -> list[Line]:
    """Programs sign a `.mine` file below its rows. One more row is no trailer: it is left in, to be reported."""
    width, height = size
    if len(rows) <= height or any(len(row.cells) != width for row in rows[:height]):
        return rows
    last, extra = rows[height - 1], rows[height]
    after_prose = any(last.number < line.number < extra.number for line in prose)
    return rows[:height] if after_prose or not all(cell in known for cell in extra.cells) else rows


def _check_widths(rows: list[Line], stated: int | None) -> None:
    width = stated or usual_width(rows)
    model = next(row for row in rows if len(row.cells) == width)
    for row in rows:
        if len(row.cells) != width:
            raise InputError(
                f"{row.place(min(len(row.cells), width))}: this row has {len(row.cells)} "
                f"{'cell' if len(row.cells) == 1 else 'cells'}, but the one on line {model.number} has {width}"
            )


def _note_gap(rows: list[Line], texts: list[str], options: Options) -> None:
    """A blank line here and there may be a slip, or may part two boards."""
    gaps = [row.number + 1 for row in rows[:-1] if not texts[row.number].strip()]
    if 0 < len(gaps) < len(rows) - 1:
        options.note(f"read the rows above and below the blank line {gaps[0]} as one grid")


def _no_grid(prose: list[Line], known: Collection[str]) -> InputError:
    for line in prose:
        for index, cell in enumerate(line.cells):
            if cell not in known:
                return InputError(f"{line.place(index)}: unknown symbol {quoted(cell)}, and no line is a row of cells")
    return InputError("the input holds no grid")


def _with_layout(position: Position, rows: list[Line]) -> Reading:
    """A `.mine` file holds the layout too when its mine letters add up to its total."""
    letters = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row.cells) if cell in set("FMm?")}
    if len(letters) == position.mines and {"m", "?"} & set(letters.values()):
        board = Board(position.grid, frozenset(letters))
        if first_misfit(position, board) is None:
            return replace(played_board(position, board), position=position)
    return Reading(position)
