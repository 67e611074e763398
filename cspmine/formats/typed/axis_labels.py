"""Row and column labels around a typed grid.

Clues that count up or down along a whole edge of a rectangle can never hold: the cell at the high end sees no
covered cell that its neighbour does not. So such an edge is either labels or a contradiction.
"""

from collections.abc import Collection, Sequence

from cspmine.base.errors import InputError
from cspmine.formats.reading import Options
from cspmine.formats.typed.tokenizer import LABEL, Line

_DOUBTFUL_RUN = 3  # a shorter run is taken for clues, and a longer one for labels


def counts_up(cells: Sequence[str]) -> bool:
    """Whether these are 0, 1, 2... or 1, 2, 3... or A, B, C..., in any usual spelling."""
    if not cells or not LABEL.fullmatch(cells[0]):
        return False
    ranks = [_rank(cell) for cell in cells]
    runs = [range(first, first + len(cells)) for first in (0, 1)]
    return any(ranks in (list(run), [rank % 10 for rank in run]) for run in runs)


def _rank(cell: str) -> int | None:
    label = LABEL.fullmatch(cell)
    if label is None:
        return None
    if label[1]:
        return int(label[1])
    *high, low = (ord(letter) - ord("a") + 1 for letter in label[2].lower())
    return 26 * sum(high) + low


def heads_columns(line: Line) -> bool:
    """Whether the line could be column labels, perhaps after a corner cell."""
    return counts_up(line.filled) or (len(line.filled) > 2 and counts_up(line.filled[1:]))


def strip_labels(
    lines: list[Line], known: Collection[str], size: tuple[int, int] | None, options: Options
) -> list[Line]:
    """The rows without their labels. `size` is the width and height that a header gave, which settles any doubt."""
    if size and len(lines) == size[1] and len(lines[0].cells) == size[0]:
        return lines
    for heading, rows in ((lines[0], lines[1:]), (lines[-1], lines[:-1])):
        if len(rows) > 1 and rows[-1].filled == heading.filled and heads_columns(heading):
            rows = rows[:-1]
        if rows and heads_columns(heading) and _has_row_labels(rows):
            bare = _without_row_labels(rows)
            # One short column, as in `,1` over `1,1`, makes no run that clues could not.
            tiny = len(bare[0].cells) == 1 and len(rows) < _DOUBTFUL_RUN and set(heading.cells) <= set(known)
            if (size or not tiny) and _labels_both_ways(heading, rows[0], len(bare[0].cells), known, size):
                return bare
    if len(lines) > 1 and _has_row_labels(lines):
        labels = [line.cells[0] for line in lines]
        certain = all(line.set_off for line in lines) or size is not None
        if certain or _are_labels(labels, known, "the first column", lines, options):
            return _without_row_labels(lines)
    return _without_heading(lines, known, size, options)


def _labels_both_ways(heading: Line, row: Line, width: int, known: Collection[str], size: object) -> bool:
    if not counts_up(heading.filled[-width:]) or len(heading.filled) not in (width, width + 1):
        return False
    could_be_row = len(heading.filled) == len(row.cells) and all(cell in known for cell in heading.filled)
    return not could_be_row or width >= _DOUBTFUL_RUN or size is not None


def _has_row_labels(rows: list[Line]) -> bool:
    if not all(len(row.cells) > 1 and (row.separator or row.set_off) for row in rows):
        return False
    labels = [row.cells[0] for row in rows]
    return counts_up(labels) or counts_up(labels[::-1])


def _without_row_labels(rows: list[Line]) -> list[Line]:
    repeated = len(rows) > 2 and all(
        len(row.cells) > 2 and row.separator and row.cells[-1] == row.cells[0] for row in rows
    )
    return [row.with_cells(row.cells[1 : -1 if repeated else None]) for row in rows]


def _without_heading(lines: list[Line], known: Collection[str], size: object, options: Options) -> list[Line]:
    heading, *rows = lines
    if not rows or len(heading.cells) != len(rows[0].cells) or not counts_up(heading.cells):
        return lines
    if size is None and not _are_labels(heading.cells, known, f"line {heading.number}", lines, options):
        return lines
    return rows[:-1] if len(rows) > 1 and rows[-1].cells == heading.cells else rows


def _are_labels(run: Sequence[str], known: Collection[str], where: str, lines: list[Line], options: Options) -> bool:
    """Judge an edge that counts up, when there is nothing else to go by."""
    if not all(cell in known for cell in run):
        return len(run) > 1
    if len(run) < _DOUBTFUL_RUN or (len(run) == _DOUBTFUL_RUN and not lines[0].separator):
        return False
    if len(run) == _DOUBTFUL_RUN or options.torus:
        raise InputError(
            f"{where} is ambiguous: {' '.join(run)} could be labels or clues; put the size above the grid as "
            f"WIDTHxHEIGHT ({len(lines[-1].cells)}x{len(lines)} if they are clues)"
        )
    options.note(f"read {where} as labels; a WIDTHxHEIGHT line above the grid changes that")
    return True
