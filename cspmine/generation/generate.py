"""Dealing boards that need no guess, and puzzles that have one solution."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypedDict, Unpack, overload

from cspmine.analysis.results import Technique
from cspmine.base.arguments import whole_number
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import InputError
from cspmine.base.parallel import checked_jobs
from cspmine.base.randomness import Seed
from cspmine.board.grid import Cell
from cspmine.board.variants.names import Rules
from cspmine.generation.dealt import GradedBoard, Puzzle
from cspmine.generation.settings import MethodChoice, Settings
from cspmine.reasoning.grades import Difficulty

_INDICES = 2**62  # the kernel holds an index in 64 bits


class _Options(TypedDict, total=False):
    seed: Seed | None
    index: int
    start: Cell | str | None
    difficulty: Difficulty | None
    method: MethodChoice
    require: Iterable[Technique] | Technique
    total: bool
    torus: bool
    attempts: int | None
    generator: int
    max_clues: int | None
    tiling: str
    rules: Rules
    need_rules: bool
    budget: Budget
    watch: Watch | None


@overload
def generate(board: str | None = ..., *, puzzle: Literal[False] = ..., **options: Unpack[_Options]) -> GradedBoard: ...
@overload
def generate(board: str | None = ..., *, puzzle: Literal[True], **options: Unpack[_Options]) -> Puzzle: ...
@overload
def generate(board: str | None = ..., *, puzzle: bool, **options: Unpack[_Options]) -> GradedBoard | Puzzle: ...


def generate(
    board: str | None = None,
    *,
    seed: Seed | None = None,
    index: int = 0,
    start: Cell | str | None = None,
    difficulty: Difficulty | None = None,
    method: MethodChoice = "auto",
    require: Iterable[Technique] | Technique = (),
    total: bool = True,
    puzzle: bool = False,
    torus: bool = False,
    attempts: int | None = None,
    generator: int = 1,
    max_clues: int | None = None,
    tiling: str = "square",
    rules: Rules = (),
    need_rules: bool = True,
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> GradedBoard | Puzzle:
    """A board that can be cleared from its start without a guess, or a `puzzle`. It has passed `verify`.

    `board` is a level's name or WIDTHxHEIGHTxMINES, and by default Expert.
    With no `seed` a fresh one is drawn, and with no `start` the seed
    picks one. The solve must need every technique in `require`; `total=False` forbids it the mine total,
    and `max_clues` any step that combines more clues than that. With `rules` it deals a `Level`, by default
    of 7x7, whose solve needs the standing rules unless `need_rules` is false.
    The same seed, index and settings always deal the same board. `attempts` and `budget` can only end the search,
    with `NoBoardError` or `LimitError`. The first call on a machine compiles the kernel.

    >>> board = generate("beginner", seed="friday-quiz", difficulty="steady")
    >>> board.mines, board.difficulty, board.method
    (10, 'steady', 'uniform')
    """
    (dealt,) = generate_pack(
        board,
        count=1,
        verify=True,
        seed=seed,
        index=index,
        start=start,
        difficulty=difficulty,
        method=method,
        require=require,
        total=total,
        puzzle=puzzle,
        torus=torus,
        attempts=attempts,
        generator=generator,
        max_clues=max_clues,
        tiling=tiling,
        rules=rules,
        need_rules=need_rules,
        budget=budget,
        watch=watch,
    )
    return dealt


def generate_pack(
    board: str | None = None,
    *,
    count: int,
    verify: bool = False,
    rated: bool = False,
    jobs: int = 1,
    seed: Seed | None = None,
    index: int = 0,
    start: Cell | str | None = None,
    difficulty: Difficulty | None = None,
    method: MethodChoice = "auto",
    require: Iterable[Technique] | Technique = (),
    total: bool = True,
    puzzle: bool = False,
    torus: bool = False,
    attempts: int | None = None,
    generator: int = 1,
    max_clues: int | None = None,
    tiling: str = "square",
    rules: Rules = (),
    need_rules: bool = True,
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> Iterator[GradedBoard | Puzzle]:
    """What `generate` deals for `count` indices from `index` on, each as it is ready, using `jobs` processes.

    The kernel replays every board from its start; `verify=True` has the solver path judge each one too, as it always
    does a pack of one. Settings are checked at once. `attempts` and `budget` apply to each board.
    `rated=True` works out each `rating` now, in those processes, and not on first use.

    >>> [board.index for board in generate_pack("beginner", count=3, seed="friday-quiz")]
    [0, 1, 2]
    """
    settings = Settings.of(
        board,
        seed=seed,
        start=start,
        difficulty=difficulty,
        method=method,
        require=require,
        total=total,
        puzzle=puzzle,
        torus=torus,
        generator=generator,
        max_clues=max_clues,
        tiling=tiling,
        rules=rules,
        need_rules=need_rules,
    )
    first, count = whole_number(index, "the index"), whole_number(count, "the count", 1)
    if first + count > _INDICES:
        raise InputError(f"a seed has {_INDICES:,} boards, so the index and count cannot reach {first + count:,}")
    attempts = None if attempts is None else whole_number(attempts, "the number of attempts", 1)
    jobs, budget = checked_jobs(jobs, None), Meter(budget).budget
    from cspmine.generation.packs import Order, deal_pack  # bad settings are refused without waiting for Numba

    return deal_pack(
        Order(settings, attempts, budget, verify or count == 1, rated), range(first, first + count), jobs, watch
    )
