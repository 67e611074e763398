"""Grids as people type and save them, with or without a header; `.mine` is one of them."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.board.position import SYMBOLS, Position
from cspmine.formats.possible import is_refuted
from cspmine.formats.reading import Options, Reading, first_misfit, played_board
from cspmine.formats.stated_totals import TOTAL_LINE, note_mentioned_total, with_stated_totals
from cspmine.formats.text import split_lines
from cspmine.formats.typed import headers
from cspmine.formats.typed.axis_labels import strip_labels
from cspmine.formats.typed.columns import are_side_by_side, spacings
from cspmine.formats.typed.meanings import Cells
from cspmine.formats.typed.padding import without_padding
from cspmine.formats.typed.rivals import check_map, check_margins, check_seams
from cspmine.formats.typed.row_finder import cut_lines, rows_among
from cspmine.formats.typed.skipped_lines import check_skipped
from cspmine.formats.typed.symbols import BLANKS, DOT_MINE, PLAIN, SPACE, known_symbols
from cspmine.formats.typed.tokenizer import RULE, Line, model_row

_BORDER = re.compile(rf"(?=.*[^\s|]{{3}}){RULE.pattern}")


def read_grid(text: str, options: Options) -> Reading:
    known = known_symbols(options.symbols)
    texts = split_lines(text)
    totals = list(filter(TOTAL_LINE.fullmatch, texts))
    typed = ["" if line in totals else line for line in texts]
    cut = cut_lines(typed, known)
    rows = [line for line in cut[0] if not headers.SIZE_LINE.fullmatch(line.text) and not _BORDER.fullmatch(line.text)]
    several = are_side_by_side(rows)
    proposals = spacings(typed, rows, named=SPACE in known)
    gaps = [SPACE in proposals[0][row.number - 1].rstrip(SPACE) for row in rows]
    errors: dict[bool, InputError] = {}  # by whether the spaces were taken as typed
    for proposal in proposals:
        notes: list[str] = []
        try:
            lines, prose = cut if proposal == typed else cut_lines(proposal, known)
            reading = _read(proposal, lines, prose, totals, known, replace(options, note=notes.append))
        except InputError as error:
            errors[proposal == typed] = error
            continue
        if proposal == typed and several and reading.position and is_refuted(reading.position):
            break
        if proposal == typed and (any(gaps[1:]) or several):  # the first line may be a header
            notes.append("read the gaps in the rows as spacing, not as blank cells or as boards side by side")
        for note in notes:
            options.note(note)
        return reading
    if several:
        raise InputError(f"line {rows[0].number}: this looks like several boards side by side; give one at a time")
    is_padded = any(typed[row.number - 1].endswith(" ") for row in rows)
    # Gaps in one row alone are more likely a slip, and gaps beside wide values are alignment.
    is_slip = (sum(gaps) <= 1 and not is_padded) or any(not {"-1", "-2"}.isdisjoint(row.cells) for row in rows)
    raise errors[True] if is_slip and True in errors else next(iter(errors.values()))


def _read(
    texts: list[str], lines: list[Line], prose: list[Line], totals: list[str], known: Collection[str], options: Options
) -> Reading:
    lines = lines and rows_among(lines, known, options)
    if not any(line.filled for line in lines) and (prose or not lines):
        raise InputError(f"line {prose[0].number}: this is text, and no line is a row" if prose else "there is no grid")
    header, rows = _header_and_rows(lines, prose, known, options)
    kept = {line.number for line in lines}
    skipped = {number: text for number, text in enumerate(texts, 1) if text.strip() and number not in kept}
    if header.size is None:  # a stated size would show that a row is missing
        check_skipped(skipped, prose, rows, known, options)
    with_total = partial(with_stated_totals, texts=[*totals, *skipped.values()], total=header.mines)
    cells = Cells([row.cells for row in rows], options, DOT_MINE if header.kind == "mine" else PLAIN)
    is_ours = not rows[0].separator and cells.used.keys() <= set(SYMBOLS)  # as `convert` writes them
    position = cells.read(
        lambda row, column: rows[row].place(column), with_total, sized=is_ours or header.size is not None
    )
    if header.size is None:
        if SPACE in cells.used and SPACE not in options.symbols:
            check_margins(texts, [row.number for row in rows], position, position.codes[cells.cells.index(SPACE)])
        check_seams([row.number for row in rows], position, options.note)
    note_mentioned_total(position, skipped.items(), options)
    if header.kind == "mine":
        return _with_layout(position, rows)
    return Reading(position, covered_is_certain=BLANKS.isdisjoint(cells.used))


def _header_and_rows(
    lines: list[Line], prose: list[Line], known: Collection[str], options: Options
) -> tuple[headers.Header, list[Line]]:
    filled = [line for line in lines if line.filled]
    header = headers.find_header(filled, known, options) if filled else headers.Header()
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
    model = next((row for row in rows if header.size and len(row.cells) == header.size[0]), None) or model_row(rows)
    if row := next((row for row in rows if len(row.cells) != len(model.cells)), None):
        alike = [each.cells for each in rows if len(each.cells) == len(model.cells)]
        is_header = rows[-len(alike)].cells == alike[0] and row.separator  # a map often has its start cell above it
        if is_header and {cell for cells in alike for cell in cells} == {"0", "1"}:
            check_map(alike, options.symbols)
        raise InputError(
            f"{row.place(min(len(row.cells), len(model.cells)))}: this row has {len(row.cells)} "
            f"{'cell' if len(row.cells) == 1 else 'cells'}, but the one on line {model.number} has {len(model.cells)}"
        )
    headers.check_header(header, lines[0], len(rows[0].cells), len(rows))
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


def _with_layout(position: Position, rows: list[Line]) -> Reading:
    """A `.mine` file holds the layout too when its mine letters add up to its total."""
    letters = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row.cells) if cell in set("FMm?")}
    if len(letters) == position.mines and {"m", "?"} & set(letters.values()):
        board = Board(position.grid, frozenset(letters))
        if first_misfit(position, board) is None:
            return replace(played_board(position, board), position=position)
    return Reading(position)
