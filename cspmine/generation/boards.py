"""Generator 1's boards: rejection, repair, and the rule by which `auto` picks between them."""

from cspmine.base.budget import Meter
from cspmine.base.frozen import FrozenDict
from cspmine.board.grid import Cell, cell_name
from cspmine.generation.dealt import GradedBoard, Method
from cspmine.generation.search import BoardSearch
from cspmine.generation.settings import Settings
from cspmine.kernel.dealing.dealer import search_on, start_search
from cspmine.kernel.dealing.randomness import set_key

# Seeds depend on these two.
_AUTO_CELLS = 250_000  # `auto` lays about this many cells at random before it turns to repair
_AUTO_CELLS_A_MINE = 3  # on a denser board it does not try


def usual_attempts(settings: Settings) -> int:
    """Enough for a few seconds' search."""
    size = settings.grid.size
    if settings.method == "uniform":
        return min(max(50_000_000 // size, 2_000), 500_000)
    return _rejections_before_repair(settings) + min(max(500_000 // size, 20), 5_000)


def deal_board(search: BoardSearch, index: int, attempts: int, meter: Meter) -> GradedBoard | None:
    """The first good board in an endless line of attempts, if it is among the first `attempts`."""
    settings = search.settings
    start = settings.start_of(index)
    rejections = attempts if settings.method == "uniform" else min(_rejections_before_repair(settings), attempts)
    plan: dict[Method, int] = {"uniform": rejections, "repair": attempts - rejections}
    for method, tries in plan.items():
        search.dealer.attempts_left, refused = tries, 0
        while search.dealer.attempts_left > 0 and _find(search, index, start, method, refused, meter):
            board = GradedBoard(
                settings.grid,
                search.mined_cells(),
                start,
                settings=settings,
                index=index,
                method=method,
                techniques=FrozenDict(search.techniques()),
                bbbv=search.bbbv(),
            )
            if settings.max_clues is None or search.has_small_steps(board.opening(), board, meter):
                return board
            refused += 1
    return None


def _rejections_before_repair(settings: Settings) -> int:
    if settings.method == "auto" and _AUTO_CELLS_A_MINE * settings.mines <= settings.grid.size:
        return _AUTO_CELLS // settings.grid.size
    return 0


def _find(search: BoardSearch, index: int, start: Cell, method: Method, refused: int, meter: Meter) -> bool:
    """Each method has its own stream, so asking for the start and method that a board records deals it again.

    Each board `refused` for too large a step begins another stream.
    """
    settings, dealer, layout = search.settings, search.dealer, search.layout
    stream = f"{method} {cell_name(start)}" + (f" after {refused}" if refused else "")
    set_key(layout.stream, settings.seed, settings.purpose(stream))
    layout.start = settings.grid.index(start)
    dealer.repairs = method == "repair"
    start_search(dealer, layout, search.view, index)
    return search.run(lambda: search_on(dealer, layout, search.view, search.counter), meter)
