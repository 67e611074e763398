"""The names that players give to deductions. A name is laid over a step that is already proved, and proves nothing."""

from typing import NamedTuple

from cspmine.analysis.results import Pattern
from cspmine.board.grid import Grid
from cspmine.reasoning.deduction.knowledge import Deduction, Knowledge
from cspmine.reasoning.sum_links import as_links
from cspmine.solvers.refutations import Fork

_Offset = tuple[int, int]

_ROWS: dict[Pattern, list[int]] = {"1-2-1": [1, 2, 1], "1-2-2-1": [1, 2, 2, 1]}
_CORNERS: dict[tuple[int, ...], Pattern] = {(1, 3, 1): "1-3-1 corner", (2, 2, 2): "2-2-2 corner"}


class Sighting(NamedTuple):
    """A pattern on the board. `clues` stand in the order of its name, and may be more than its first step uses."""

    name: Pattern
    clues: tuple[int, ...]

    @property
    def takes_several_steps(self) -> bool:
        return self.name in _ROWS


def sight(grid: Grid, knowledge: Knowledge, deduction: Deduction) -> Sighting | None:
    """The pattern that a deduction begins. Clues count by what they still need, so flags reduce them."""
    if deduction.technique == "count":
        return None
    if deduction.technique == "total":
        return Sighting("mine counting", deduction.clues)
    on_squares = grid.has_squares  # the other names are those of shapes
    if deduction.technique != "enumeration":
        return _of_pair(grid, knowledge, *deduction.clues) if on_squares else None
    if on_squares and (corner := _corner(grid, knowledge, deduction.clues)):
        return corner
    if not deduction.proof or isinstance(deduction.proof, Fork):
        return None
    links = as_links(knowledge.constraints(deduction.clues), deduction.proof)
    return Sighting("chain", deduction.clues) if links and links.is_chain else None


def _of_pair(grid: Grid, knowledge: Knowledge, greedy: int, sparing: int) -> Sighting | None:
    onward = _offset(grid, sparing, greedy)
    if not _is_side_by_side(onward):
        return None
    needs = knowledge.needs[sparing], knowledge.needs[greedy]
    if needs == (1, 2) and (row := _row(grid, knowledge, sparing, onward)):
        return row
    shared = knowledge.cells[greedy] & knowledge.cells[sparing]
    if len(shared) == 3:
        return Sighting("triangle", (greedy, sparing))
    if needs == (1, 1):
        # The shared cells are the two sides of a gap that has been dug into a wall.
        across = onward[1], onward[0]
        is_hole = any(shared == {_moved(grid, clue, across, way) for way in (1, -1)} for clue in (greedy, sparing))
        return Sighting("hole" if is_hole else "1-1", (greedy, sparing))
    return Sighting("1-2", (sparing, greedy)) if needs == (1, 2) else None


def _row(grid: Grid, knowledge: Knowledge, first: int, onward: _Offset) -> Sighting | None:
    """A 1-2-1 or 1-2-2-1 from `first` on, in which each 2 has just the three cells of one straight wall."""
    for name, needs in _ROWS.items():
        clues = [_moved(grid, first, onward, place) for place in range(len(needs))]
        if len(set(clues)) < len(clues) or [knowledge.needs.get(clue) for clue in clues] != needs:
            continue
        for way in (1, -1):
            wall = [_moved(grid, clue, (onward[1], onward[0]), way) for clue in clues]
            if all(knowledge.cells[two] == set(wall[place : place + 3]) for place, two in enumerate(clues[1:-1])):
                return Sighting(name, tuple(clues))
    return None


def _corner(grid: Grid, knowledge: Knowledge, clues: tuple[int, ...]) -> Sighting | None:
    """Three clues round a corner, of which the middle one has just the five cells that wrap it."""
    for middle in clues if len(clues) == 3 else ():
        one, other = (clue for clue in clues if clue != middle)
        arms = _offset(grid, middle, one), _offset(grid, middle, other)
        name = _CORNERS.get(tuple(knowledge.needs[clue] for clue in (one, middle, other)))
        if name and all(map(_is_side_by_side, arms)) and abs(arms[0][0]) != abs(arms[1][0]):
            ways = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (1, -1)]
            wrap = {_moved(grid, _moved(grid, middle, arms[0], first), arms[1], second) for first, second in ways}
            if knowledge.cells[middle] == wrap:
                return Sighting(name, (one, middle, other))
    return None


def _is_side_by_side(offset: _Offset) -> bool:
    return abs(offset[0]) + abs(offset[1]) == 1


def _offset(grid: Grid, start: int, end: int) -> _Offset:
    (start_row, start_column), (row, column) = grid.cell(start), grid.cell(end)
    if grid.torus:
        return (row - start_row + 1) % grid.height - 1, (column - start_column + 1) % grid.width - 1
    return row - start_row, column - start_column


def _moved(grid: Grid, index: int, offset: _Offset, times: int) -> int:
    """Off the board there is a number that no cell has."""
    row, column = (at + times * by for at, by in zip(grid.cell(index), offset, strict=True))
    if grid.torus:
        return row % grid.height * grid.width + column % grid.width
    is_on_board = index >= 0 and 0 <= row < grid.height and 0 <= column < grid.width
    return row * grid.width + column if is_on_board else -1
