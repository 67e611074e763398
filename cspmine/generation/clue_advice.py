"""Help for the author of a puzzle or a level: the clues that it could lose, or those that it lacks."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from cspmine.analysis.memo import Memo
from cspmine.analysis.solving import backbone_of
from cspmine.base.budget import Meter
from cspmine.base.errors import LimitError
from cspmine.board.board import Level
from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, Position
from cspmine.board.variants.clues import MOSAIC
from cspmine.generation.solving import is_solved
from cspmine.rules.problems import board_problem

MOST_SUGGESTIONS = 5

Spare = tuple[tuple[Cell, ...], tuple[str, ...]]
"""The cells of some clues, and the names of some that stand beside the board."""


def spare_clues(puzzle: Position, meter: Meter, memo: Memo) -> Spare:
    """Each clue that could be covered, if the others stay, with no second solution."""
    return _spare(puzzle, lambda fewer: not _unforced(fewer, meter, memo))


def spare_in_level(first: Position, level: Level, meter: Meter) -> Spare:
    """Each clue of the opening that could be left to uncover, and each beside the board that could go."""
    return _spare(first, lambda fewer: is_solved(fewer, level, meter))


def _spare(position: Position, is_enough: Callable[[Position], bool]) -> Spare:
    cells, groups = [], position.groups
    for index in filter(position.clue_at, position.grid.indices):
        covered = position.with_cells({position.grid.cell(index): "?"})
        if is_enough(replace(covered, special={at: clue for at, clue in covered.special.items() if at != index})):
            cells.append(position.grid.cell(index))
    without = (replace(position, groups=groups[:place] + groups[place + 1 :]) for place in range(len(groups)))
    return tuple(cells), tuple(group.name for group, fewer in zip(groups, without, strict=True) if is_enough(fewer))


def missing_clues(
    puzzle: Position, answers: Iterable[frozenset[Cell]], meter: Meter, memo: Memo
) -> dict[Cell, int | str]:
    """The fewest clues found that leave just one of `answers`, or none if that takes more than a few."""
    found = [clues for answer in answers if (clues := _clues_for(puzzle, answer, meter, memo))]
    return min(found, key=len, default={})


def _clues_for(puzzle: Position, answer: frozenset[Cell], meter: Meter, memo: Memo) -> dict[Cell, int | str]:
    """Show the number that settles most, again and again."""
    grid, rule, mines = puzzle.grid, puzzle.clue_rule, frozenset(map(puzzle.grid.index, answer))

    def clue(index: int) -> dict[Cell, int | str]:
        token = "?:" * (rule is MOSAIC) + rule.tokens(grid, grid.cell(index), mines)[0]
        return {grid.cell(index): int(token) if token.isdigit() else token}

    clues: dict[Cell, int | str] = {}
    unforced = _unforced(puzzle, meter, memo)
    while unforced and len(clues) < MOST_SUGGESTIONS:
        shown = puzzle.with_cells(clues)
        near = {index for cell in unforced for index in (cell, *grid.adjacency[cell])}
        left = {
            index: _unforced(shown.with_cells(clue(index)), meter, memo)
            for index in sorted(near)
            if shown.token(index) == "?" and (index not in mines or rule is MOSAIC)
        }
        if not left:  # mines that only mines touch, with no total to count them by
            break
        best = min(left, key=lambda index: len(left[index]))
        clues, unforced = clues | clue(best), left[best]
    return {} if unforced else clues


def _unforced(puzzle: Position, meter: Meter, memo: Memo) -> list[int]:
    meter.check()
    backbone = backbone_of(board_problem(puzzle), meter, memo)
    if backbone.limit:
        raise LimitError(backbone.limit)
    return [index for index, code in enumerate(puzzle.codes) if code == COVERED and index not in backbone.values]
