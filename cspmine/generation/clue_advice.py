"""Help for the author of a puzzle: the clues that it could lose, or those that it lacks."""

from collections.abc import Iterable

from cspmine.analysis.memo import Memo
from cspmine.analysis.solving import backbone_of
from cspmine.base.budget import Meter
from cspmine.base.errors import LimitError
from cspmine.board.board import MINE, Board
from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, Position
from cspmine.rules.classic import BoardProblem

MOST_SUGGESTIONS = 5


def spare_clues(puzzle: Position, meter: Meter, memo: Memo) -> tuple[Cell, ...]:
    """Each clue that could be covered, if the others stay, with no second solution."""
    return tuple(cell for cell in puzzle.clues if not _unforced(puzzle.with_cells({cell: "?"}), meter, memo))


def missing_clues(puzzle: Position, answers: Iterable[frozenset[Cell]], meter: Meter, memo: Memo) -> dict[Cell, int]:
    """The fewest clues found that leave just one of `answers`, or none if that takes more than a few."""
    found = [clues for answer in answers if (clues := _clues_for(puzzle, Board(puzzle.grid, answer), meter, memo))]
    return min(found, key=len, default={})


def _clues_for(puzzle: Position, answer: Board, meter: Meter, memo: Memo) -> dict[Cell, int]:
    """Show the number that settles most, again and again."""
    grid, numbers = puzzle.grid, answer.numbers()
    clues: dict[Cell, int] = {}
    unforced = _unforced(puzzle, meter, memo)
    while unforced and len(clues) < MOST_SUGGESTIONS:
        shown = puzzle.with_cells(clues)
        near = {index for cell in unforced for index in (cell, *grid.adjacency[cell])}
        left = {
            index: _unforced(shown.with_cells({grid.cell(index): numbers[index]}), meter, memo)
            for index in sorted(near)
            if shown.codes[index] == COVERED and numbers[index] != MINE
        }
        if not left:  # mines that only mines touch, with no total to count them by
            break
        best = min(left, key=lambda index: len(left[index]))
        clues[grid.cell(best)], unforced = numbers[best], left[best]
    return {} if unforced else clues


def _unforced(puzzle: Position, meter: Meter, memo: Memo) -> list[int]:
    meter.check()
    backbone = backbone_of(BoardProblem(puzzle), meter, memo)
    if backbone.limit:
        raise LimitError(backbone.limit)
    return [index for index, code in enumerate(puzzle.codes) if code == COVERED and index not in backbone.values]
