"""Row and column labels around a typed grid.

Clues that count up or down along a whole edge of a rectangle can never hold: the cell at the high end sees no
covered cell that its neighbour does not. So such an edge is either labels or a contradiction.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import takewhile

from cspmine.base.errors import InputError
from cspmine.formats.reading import Options
from cspmine.formats.typed.tokenizer import LABEL, Line

_DOUBTFUL_RUN = 3  # a shorter run is taken for clues, and a longer one for labels


def counts_up(cells: Sequence[str]) -> bool:
    """Whether these are 0, 1, 2... or 1, 2, 3... or A, B, C..., in any usual spelling."""
    labels = takewhile(bool, map(LABEL.fullmatch, cells))
    ranks = [int(label[1]) if label[1] else _letter_rank(label[2]) for label in labels if label]
    runs = [range(first, first + len(cells)) for first in (0, 1)]
    return bool(ranks) and any(ranks in (list(run), [rank % 10 for rank in run]) for run in runs)


def _letter_rank(letters: str) -> int:
    return sum((ord(letter) - ord("a") + 1) * 26**place for place, letter in enumerate(letters.lower()[::-1]))


def heads_columns(line: Line) -> bool:
    """Whether the line could be column labels, perhaps after a corner cell."""
    return counts_up(line.filled) or (len(line.filled) > 2 and counts_up(line.filled[1:]))


def strip_labels(
    lines: list[Line], known: Collection[str], size: tuple[int, int] | None, options: Options
) -> list[Line]:
    """The rows without their labels. `size` is the width and height that a header gave, which settles any doubt."""
    if size and len(lines) == size[1] and len(lines[0].cells) == size[0]:
        return lines
    top, *below = lines
    if len(below) > 1 and below[-1].filled == top.filled and heads_columns(top):
        del below[-1]  # the labels again
    for heading, rows in ((top, below), (lines[-1], lines[:-1])):
        if heads_columns(heading) and (bare := _without_row_labels(rows)):
            width = len(bare[0].cells)
            # A short run, as in `,1` over `1,1`, may as well be clues.
            as_wide = len(heading.filled) == len(rows[0].cells) or (width == 1 and len(rows) < _DOUBTFUL_RUN)
            doubtful = size is None and width < _DOUBTFUL_RUN and as_wide and set(heading.cells) <= set(known)
            if counts_up(heading.filled[-width:]) and len(heading.filled) in (width, width + 1) and not doubtful:
                return bare
    if below and (bare := _without_row_labels(lines)):
        certain = size or all(line.set_off for line in lines)
        if certain or _are_labels([line.cells[0] for line in lines], known, "the first column", lines, options):
            return bare
    if not below or len(top.cells) != len(below[0].cells) or not counts_up(top.cells):
        return lines
    return below if size or _are_labels(top.cells, known, f"line {top.number}", lines, options) else lines


def _without_row_labels(rows: list[Line]) -> list[Line]:
    """The rows without their labels, or nothing if they have none."""
    labels = [row.cells[0] for row in rows if len(row.cells) > 1 and (row.separator or row.set_off)]
    if len(labels) < len(rows) or not (counts_up(labels) or counts_up(labels[::-1])):
        return []
    twice = len(rows) > 2 and all(row.cells[2:] and row.separator and row.cells[-1] == row.cells[0] for row in rows)
    return [replace(row, cells=row.cells[1 : -1 if twice else None]) for row in rows]


def _are_labels(run: Sequence[str], known: Collection[str], where: str, lines: list[Line], options: Options) -> bool:
    """Judge an edge that counts up, when there is nothing else to go by."""
    if not all(cell in known for cell in run):
        return len(run) > 1 and not (run[0].isalpha() and any(chr(ord(run[-1][0]) + 1) in line.cells for line in lines))
    if len(run) < _DOUBTFUL_RUN or (len(run) == _DOUBTFUL_RUN and not lines[0].separator):
        return False
    if len(run) == _DOUBTFUL_RUN or options.torus:
        raise InputError(
            f"{where} is ambiguous: {' '.join(run)} could be labels or clues; put the size above the grid as "
            f"WIDTHxHEIGHT ({len(lines[-1].cells)}x{len(lines)} if they are clues)"
        )
    options.note(f"read {where} as labels; a WIDTHxHEIGHT line above the grid changes that")
    return True
