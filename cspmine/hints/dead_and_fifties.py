"""All the dead cells and unavoidable 50/50s, for a hint to name. The policy looks only until it has its move.

Both take the exact analysis of a position with no safe cell.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from cspmine.analysis.analyze import Analysis
from cspmine.analysis.contents import contents_given
from cspmine.analysis.memo import Memo
from cspmine.analysis.solving import backbone_of
from cspmine.base.budget import Meter
from cspmine.base.errors import LimitError
from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, FLAG, NUMBERLESS, Position
from cspmine.rules.classic import BoardProblem
from cspmine.solvers.backbone import Backbone

_SHARE = 0.1  # of the work budget
_MOST_SUPPOSED_CELLS = 100_000  # each supposition solves a whole board

Sides = dict[int, int]
"""1 or -1 for each of some cells: the mines are on all of one side and on none of the other."""


def dead_cells(analysis: Analysis, meter: Meter) -> frozenset[Cell]:
    """The cells that can show only one number, or none if finding them costs too much."""
    position = analysis.position
    mined = dict.fromkeys(map(position.grid.index, analysis.mined), True)
    try:
        found = contents_given(BoardProblem(position), Backbone(mined, frozenset(), None), meter.share(_SHARE))
    except LimitError:
        return frozenset()
    return frozenset(cell for cell, held in found.items() if len(held) - ("mine" in held) == 1)


def fifty_fifties(analysis: Analysis, meter: Meter, memo: Memo) -> tuple[frozenset[Cell], ...]:
    """The sets of cells that have just two layouts, which nothing can ever tell apart.

    The mines lie on one side of a set or on the other. Nothing can tell which if the sides are of one size, and every
    cell that could show a number touches as many cells of one as of the other.
    """
    position = analysis.position.with_cells(dict.fromkeys(analysis.mined, "F"))
    waiting, found = _candidates(position, analysis), []
    suppositions = _MOST_SUPPOSED_CELLS * meter.budget.work / position.grid.size
    for first in sorted(waiting):
        if first in waiting and not meter.is_stopped:
            sides = _chain(position, first)
            if not _is_hidden(position, sides) and waiting.issuperset(sides) and suppositions > 0:
                suppositions -= 1
                sides = _tied_to(position, first, waiting, meter, memo)
            if _is_hidden(position, sides):
                found.append(frozenset(map(position.grid.cell, sides)))
            waiting -= sides.keys()
    return tuple(sorted(found, key=min))


def _candidates(position: Position, analysis: Analysis) -> set[int]:
    """Cells with a chance of a half, less those that some neighbour is sure to tell about."""
    codes, adjacency, chances = position.codes, position.grid.adjacency, analysis.probabilities
    assert chances is not None
    floats = [chance for row in chances.to_rows() for chance in row]
    halves = {index for index, chance in enumerate(floats) if chance == 0.5}
    frontier = {index for index in halves if any(codes[near] < COVERED for near in adjacency[index])}
    if len(halves) > 2 * len(frontier) + 2:  # the interior's cells are alike, so a set of over two has all on one side
        halves = frontier
    halves = {index for index in halves if chances[position.grid.cell(index)] == Fraction(1, 2)}
    while told := {
        index
        for index in halves
        for near in _witnesses(position, index)
        if near not in halves and len(halves.intersection(adjacency[near])) == 1
    }:
        halves -= told
    return halves


def _witnesses(position: Position, index: int) -> Iterator[int]:
    """The neighbours that show a number, or may come to."""
    return (near for near in position.grid.adjacency[index] if position.codes[near] not in (FLAG, NUMBERLESS))


def _chain(position: Position, first: int) -> Sides:
    """The cells linked to one by clues that have one mine in two cells. Most 50/50s are no more than this."""
    codes, adjacency = position.codes, position.grid.adjacency
    sides, queue = {first: 1}, [first]
    for index in queue:
        for clue in adjacency[index]:
            covered = [near for near in adjacency[clue] if codes[near] == COVERED]
            if codes[clue] < COVERED and len(covered) == 2:  # neither is forced, so it needs one mine
                for other in covered:
                    if other not in sides:
                        sides[other] = -sides[index]
                        queue.append(other)
    return sides


def _tied_to(position: Position, first: int, halves: set[int], meter: Meter, memo: Memo) -> Sides:
    """If a mine in one cell decides another, and each has a chance of a half, then so does its being safe."""
    supposed = position.with_cells({position.grid.cell(first): "F"})
    values = backbone_of(BoardProblem(supposed), meter.share(_SHARE), memo).values
    return {first: 1} | {index: 1 if values[index] else -1 for index in halves.intersection(values)}


def _is_hidden(position: Position, sides: Sides) -> bool:
    balance: Counter[int] = Counter()
    for index, side in sides.items():
        balance.update(dict.fromkeys(_witnesses(position, index), side))
    return sum(sides.values()) == 0 and not any(tilt and near not in sides for near, tilt in balance.items())
