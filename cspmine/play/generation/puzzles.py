"""Generator 1's puzzles: lay the mines, show every number, and cover each number that the solve can do without."""

import numpy as np
from numpy.typing import NDArray

from cspmine.board.board import MINE, Board
from cspmine.board.budget import Meter
from cspmine.board.position import COVERED, Position
from cspmine.board.randomness import RandomSource
from cspmine.kernel.dealer import meets_demands
from cspmine.kernel.layout import MINED
from cspmine.kernel.paper import solve_puzzle, start_puzzle
from cspmine.play.generation.dealt import Puzzle
from cspmine.play.generation.search import Search
from cspmine.play.generation.settings import Settings


def usual_attempts(settings: Settings) -> int:
    return min(max(100_000 // settings.grid.size, 20), 2_000)


def deal_puzzle(search: Search, index: int, attempts: int, meter: Meter) -> Puzzle | None:
    """The first good puzzle in an endless line of attempts, if it is among the first `attempts`."""
    settings = search.settings
    grid, mines = settings.grid, settings.mines
    source = RandomSource(settings.seed, purpose=settings.purpose("puzzle"), index=index)
    for _ in range(attempts):
        order = source.shuffled(range(grid.size))
        layout = frozenset(map(grid.cell, order[:mines]))
        numbers = np.frombuffer(Board(grid, layout).numbers(), np.uint8)
        codes = np.minimum(numbers, COVERED)
        if not _is_solved(search, codes, meter):  # only the total can find a mine that touches no number
            continue
        _cover_spare_clues(search, codes, order[mines:], meter)
        if _is_solved(search, codes, meter) and meets_demands(search.dealer):
            search.layout.numbers[: grid.size] = np.where(numbers == MINE, MINED, numbers)
            return Puzzle(
                Position(grid, codes.tobytes(), mines if settings.total else None),
                layout,
                settings=settings,
                index=index,
                method="cover",
                techniques=search.techniques(),
                bbbv=search.bbbv(),
            )
    return None


def _cover_spare_clues(search: Search, codes: NDArray[np.uint8], clues: list[int], meter: Meter) -> None:
    """One pass is enough: a clue that is needed stays needed as others go."""
    for done, clue in enumerate(clues):
        meter.report("Covering clues", done / len(clues))
        number, codes[clue] = codes[clue], COVERED
        if not _is_solved(search, codes, meter):
            codes[clue] = number


def _is_solved(search: Search, codes: NDArray[np.uint8], meter: Meter) -> bool:
    """Whether the techniques allowed decide every cell. With all five, that is to say there is no second solution."""
    start_puzzle(search.rounds, search.view, codes, search.settings.mines)
    return search.run(lambda: solve_puzzle(search.rounds, search.layout, search.view, search.counter), meter)
