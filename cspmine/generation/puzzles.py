"""Generator 1's puzzles: lay the mines, show every number, and cover each number that the solve can do without."""

import numpy as np
from numpy.typing import NDArray

from cspmine.base.budget import Meter
from cspmine.base.frozen import FrozenDict
from cspmine.base.randomness import RandomSource
from cspmine.board.board import Board
from cspmine.generation.dealt import Puzzle
from cspmine.generation.search import BoardSearch
from cspmine.generation.settings import Settings
from cspmine.kernel.codes import COVERED, FLAG, NUMBERLESS, codes_of, position_of
from cspmine.kernel.dealing.dealer import meets_demands
from cspmine.kernel.dealing.layout import MINED
from cspmine.kernel.dealing.puzzles import solve_puzzle, start_puzzle

Codes = NDArray[np.uint8]

# These two change only the speed.
_SMALL_PUZZLE = 1_000  # cells
_NEAR = 8


def usual_attempts(settings: Settings) -> int:
    return min(max(100_000 // settings.grid.size, 20), 2_000)


def deal_puzzle(search: BoardSearch, index: int, attempts: int, meter: Meter) -> Puzzle | None:
    """The first good puzzle in an endless line of attempts, if it is among the first `attempts`."""
    settings = search.settings
    grid, mines = settings.grid, settings.mines
    source = RandomSource(settings.seed, purpose=settings.purpose("puzzle"), index=index)
    for _ in range(attempts):
        order = source.shuffled(range(grid.size))
        layout = frozenset(map(grid.cell, order[:mines]))
        numbers = codes_of(Board(grid, layout).uncovered())
        codes = np.minimum(numbers, COVERED)
        if not _is_solved(search, codes, meter):  # only the total can find a mine that touches no number
            continue
        _cover_spare_clues(search, codes, order[mines:], meter)
        if _is_solved(search, codes, meter) and meets_demands(search.dealer):
            search.layout.numbers[: grid.size] = np.where(numbers == FLAG, MINED, numbers)
            return Puzzle(
                position_of(codes, grid, mines if settings.total else None),
                layout,
                settings=settings,
                index=index,
                method="cover",
                techniques=FrozenDict(search.techniques()),
                bbbv=search.bbbv(),
            )
    return None


def _cover_spare_clues(search: BoardSearch, codes: Codes, clues: list[int], meter: Meter) -> None:
    """One pass is enough: a clue that is needed stays needed as others go."""
    answer = np.where(codes == COVERED, FLAG, NUMBERLESS).astype(np.uint8)
    for done, clue in enumerate(clues):
        meter.report("Covering clues", done / len(clues))
        number, codes[clue] = codes[clue], COVERED
        spare = _is_spare_nearby(search, codes, answer, clue, meter) if len(codes) > _SMALL_PUZZLE else None
        if spare is None or (spare and search.settings.max_clues):
            spare = _is_solved(search, codes, meter) and _has_small_steps(search, codes, meter)
        if not spare:
            codes[clue] = number


def _has_small_steps(search: BoardSearch, codes: Codes, meter: Meter) -> bool:
    grid, mines = search.settings.grid, search.settings.mines
    return not search.settings.max_clues or search.has_small_steps(position_of(codes, grid, mines), None, meter)


def _is_spare_nearby(search: BoardSearch, codes: Codes, answer: Codes, clue: int, meter: Meter) -> bool | None:
    """What solving the whole puzzle would say of a clue just covered, if the cells around it are enough to tell.

    Knowing more never hinders a solve. So the clue is needed if logic stalls even with all far cells given away, and
    spare if near clues alone decide it and its neighbours, since its number then adds nothing.
    """
    grid = search.settings.grid
    row, column = grid.cell(clue)
    near = np.zeros((grid.height, grid.width), bool)
    near[max(row - _NEAR, 0) : row + _NEAR + 1, max(column - _NEAR, 0) : column + _NEAR + 1] = True
    _is_solved(search, np.where(near.ravel(), codes, COVERED), meter)
    if COVERED not in search.view.shown[[clue, *grid.adjacency[clue]]]:
        return True
    return None if _is_solved(search, np.where(near.ravel() | (codes != COVERED), codes, answer), meter) else False


def _is_solved(search: BoardSearch, codes: Codes, meter: Meter) -> bool:
    """Whether the techniques allowed decide every cell. With all five, that is to say there is no second solution."""
    start_puzzle(search.rounds, search.view, codes, search.settings.mines)
    return search.run(lambda: solve_puzzle(search.rounds, search.layout, search.view, search.counter), meter)
