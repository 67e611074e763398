"""Dealing a run of boards or puzzles, in this process or in several."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from cspmine.analysis.memo import Memo
from cspmine.base.budget import UNTIMED, Budget, Meter, MutedWatch, Watch
from cspmine.base.errors import Error, LimitError, NoBoardError
from cspmine.base.parallel import HEAD_START, ordered_map
from cspmine.board.dealing import parse_size
from cspmine.board.grid import cell_name
from cspmine.generation.dealt import GradedBoard, Puzzle, beginning
from cspmine.generation.settings import Settings

_CELLS_A_TASK = 20_000  # enough to be worth sending to another process
_RULED_CELLS_A_TASK = 500
_MOST_ATTEMPTS = 2**62  # the kernel counts them in 64 bits


@dataclass(frozen=True)
class Order:
    """The settings, with the limits that can stop a search but never change what it finds."""

    settings: Settings
    attempts: int | None
    budget: Budget
    verified: bool
    rated: bool = False


def deal_pack(order: Order, indices: range, jobs: int, watch: Watch | None) -> Iterator[GradedBoard | Puzzle]:
    """Each index in turn, until one fails."""
    _prepare(order.settings)
    meter = Meter(UNTIMED, watch)
    step = max((_RULED_CELLS_A_TASK if order.settings.rules else _CELLS_A_TASK) // order.settings.grid.size, 1)
    if len(indices) == 1:
        dealt = _deal_each(order, indices, watch)
    elif jobs == 1 or len(indices) <= step:
        dealt = _deal_each(order, indices, MutedWatch(watch))
    else:
        dealt = _deal_in_parallel(order, indices, step, min(jobs, -(-len(indices) // step)), meter)
    for done, item in enumerate(dealt, 1):
        meter.report("Dealing", done / len(indices))
        yield item


@cache
def compile_generator(puzzle: bool) -> None:
    """Deal something tiny, so that compiling is charged to no time limit, and workers find the code on disk."""
    _dealer(Settings(*parse_size("4x4x3"), "compile", puzzle=puzzle))[0](0, 100, Meter(UNTIMED))


def _prepare(settings: Settings) -> None:
    if not settings.rules:
        compile_generator(settings.puzzle)


def _dealer(settings: Settings) -> tuple[Callable[[int, int, Meter], GradedBoard | Puzzle | None], int]:
    """What deals an index in so many attempts, and the usual attempts. Only one engine is loaded."""
    if settings.rules:
        from cspmine.generation import levels

        return partial(levels.deal_level, settings), levels.USUAL_ATTEMPTS
    from cspmine.generation import boards, puzzles, search

    if settings.puzzle:
        return partial(puzzles.deal_puzzle, search.BoardSearch(settings)), puzzles.usual_attempts(settings)
    return partial(boards.deal_board, search.BoardSearch(settings)), boards.usual_attempts(settings)


def _deal_each(order: Order, indices: range, watch: Watch | None) -> Iterator[GradedBoard | Puzzle]:
    settings, (deal, usual) = order.settings, _dealer(order.settings)
    attempts = min(order.attempts or max(round(min(usual * order.budget.work, _MOST_ATTEMPTS)), 1), _MOST_ATTEMPTS)
    for index in indices:
        meter = Meter(order.budget, watch)
        dealt = deal(index, attempts, meter)
        if dealt is None:
            raise NoBoardError(_advice(settings, index, attempts))
        if order.verified and not settings.rules:  # a level is graded by `verify` itself
            _confirm(dealt, meter)
        if order.rated:
            dealt.effort(meter)
        yield dealt


def _deal_in_parallel(
    order: Order, indices: range, step: int, jobs: int, meter: Meter
) -> Iterator[GradedBoard | Puzzle]:
    tasks = ((order, indices[first : first + step]) for first in range(0, len(indices), step))
    with ordered_map(_deal_task, tasks, jobs=jobs, meter=meter, head_start=HEAD_START) as results:
        for dealt, error in results:
            yield from dealt
            if error is not None:
                raise error


def _deal_task(task: tuple[Order, range]) -> tuple[list[GradedBoard | Puzzle], Error | None]:
    """What comes before a failure is kept, so that a pack ends at the same board for any number of jobs."""
    _prepare(task[0].settings)
    dealt = []
    try:
        for item in _deal_each(*task, None):
            dealt.append(item)
    except (NoBoardError, LimitError) as error:
        return dealt, error
    return dealt, None


def _confirm(dealt: GradedBoard | Puzzle, meter: Meter) -> None:
    """Have the solver path judge the kernel's work, within what is left of the time."""
    from cspmine.generation.verify import judge

    verdict = judge(*beginning(dealt, dealt.settings.total), meter, Memo())
    if verdict.limit:
        raise LimitError(verdict.limit)
    wrong_answer = isinstance(dealt, Puzzle) and verdict.solutions != (dealt.layout,)
    if not verdict.no_guess or verdict.techniques != dealt.techniques or wrong_answer:
        raise RuntimeError(f"the kernel and verify disagree about index {dealt.index} of {dealt.settings}")


def _advice(settings: Settings, index: int, attempts: int) -> str:
    remedies = {
        "--method repair": settings.method == "uniform",
        "another --difficulty": settings.difficulty is not None,
        "no --require": bool(settings.require),
        "a higher --max-clues": settings.max_clues is not None,
        "allowing the total": not settings.total,
        "another --start": not settings.puzzle and not settings.rules,
        "--no-need-rules": bool(settings.rules) and settings.need_rules,
        "another size or number of mines": True,
    }
    kind = (
        "puzzle"
        if settings.puzzle
        else "level"
        if settings.rules
        else f"no-guess board from {cell_name(settings.start_of(index))}"
    )
    return (
        f"found no {settings.size} {kind} with these settings in {attempts:,} attempt{'s' * (attempts != 1)}; "
        f"try {', '.join(remedy for remedy, applies in remedies.items() if applies)}, or more --attempts"
    )
