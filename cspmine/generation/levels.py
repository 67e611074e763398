"""Generator 1 under rules: lay the mines, silence some cells, and cover each one that the solve can do without."""

from collections.abc import Collection
from typing import Any

from cspmine.analysis.memo import Memo
from cspmine.analysis.results import TECHNIQUES
from cspmine.base.budget import Meter
from cspmine.base.errors import LimitError
from cspmine.base.randomness import RandomSource
from cspmine.board.board import Level
from cspmine.board.position import COVERED, Position
from cspmine.board.variants.rule import LayoutRule
from cspmine.generation.dealt import GradedLevel, Puzzle, beginning
from cspmine.generation.level_trials import LevelTrials
from cspmine.generation.rating import needs_at_most
from cspmine.generation.ruled_layouts import RuledLayouts
from cspmine.generation.settings import Settings
from cspmine.generation.solving import Solve
from cspmine.generation.verify import judge
from cspmine.reasoning.deduction.rounds import Deducer

USUAL_ATTEMPTS = 200
_SAFE_CELLS_A_SILENT = 3  # seeds depend on this


def deal_level(settings: Settings, index: int, attempts: int, meter: Meter) -> GradedLevel | Puzzle | None:
    """The first good one in an endless line of attempts, if it is among the first `attempts`."""
    blank = Position.on(settings.grid, {}, settings.mines, rules=settings.rules)
    source = RandomSource(
        settings.seed, purpose=settings.purpose("puzzle" if settings.puzzle else "level"), index=index
    )
    with RuledLayouts(blank, meter) as layouts:
        for _ in range(attempts):
            answer = answer_to(blank, layouts.draw(source), source)
            order = source.shuffled(index for index in blank.grid.indices if answer.clue_at(index))
            with LevelTrials(answer, blank, settings.total, meter) as trials:
                if dealt := _Attempt(settings, answer, trials, meter).dealt(order, index):
                    return dealt
    return None


def answer_to(blank: Position, mines: frozenset[int], source: RandomSource) -> Position:
    """The board uncovered. Where a clue might show several things, the seed chooses."""
    grid, rule = blank.grid, blank.clue_rule
    shown = {
        index: "F" if index in mines else source.choice(rule.tokens(grid, grid.cell(index), mines))
        for index in grid.indices
    }
    return blank.with_cells({grid.cell(index): token for index, token in shown.items()})


class _Attempt:
    def __init__(self, settings: Settings, answer: Position, trials: LevelTrials, meter: Meter) -> None:
        self._settings, self._answer, self._trials, self._meter = settings, answer, trials, meter
        self._silent: Collection[int] = ()

    def dealt(self, order: list[int], index: int) -> GradedLevel | Puzzle | None:
        """One pass is enough: a cell that is needed stays needed as others go."""
        settings, opened = self._settings, set(order)
        most = 0 if settings.puzzle else len(order) // _SAFE_CELLS_A_SILENT
        if not any(self._is_solved_silencing(order[:count], opened) for count in dict.fromkeys([most, most // 2, 0])):
            return None
        for done, cell in enumerate(order):
            self._meter.report("Covering clues", done / len(order))
            if self._is_solved(opened - {cell}, goal=cell):
                opened.remove(cell)
        is_ruled = any(isinstance(rule, LayoutRule) for rule in settings.rules)
        if is_ruled and settings.need_rules and self._is_settled(opened, rules=False):
            return None
        level = self._level(opened)
        verdict = judge(*beginning(level.first if settings.puzzle else level, settings.total), self._meter, Memo())
        if verdict.limit:
            raise LimitError(verdict.limit)
        if not verdict.no_guess:
            raise RuntimeError(f"the dealer and verify disagree about index {index} of {settings}")
        used = [technique for technique in TECHNIQUES if verdict.techniques[technique]]
        is_too_easy = settings.least and not set(used) - set(TECHNIQUES[: TECHNIQUES.index(settings.least)])
        if is_too_easy or not set(used).issuperset(settings.require):
            return None
        clicks = level.first.codes.count(COVERED) - settings.mines
        record: dict[str, Any] = {
            "settings": settings,
            "index": index,
            "method": "cover",
            "techniques": verdict.techniques,
            "bbbv": clicks,
        }
        if settings.puzzle:
            return Puzzle(beginning(level, settings.total)[0], level.layout, **record)
        return GradedLevel(level.grid, level.layout, first=level.first, answer=level.answer, **record)

    def _is_solved_silencing(self, silent: Collection[int], opened: set[int]) -> bool:
        self._silent = silent
        return self._is_solved(opened)

    def _is_settled(self, opened: set[int], rules: bool = True, goal: int | None = None) -> bool:
        if self._settings.puzzle:
            return self._trials.is_only_layout(opened, rules=rules)
        return self._trials.is_settled(opened, self._silent, rules, goal)

    def _is_solved(self, opened: set[int], goal: int | None = None) -> bool:
        """By the techniques allowed. Once the `goal` is open, all that was known before it was covered is known."""
        settings = self._settings
        if not self._is_settled(opened, goal=goal):
            return False
        hardest = settings.allowed[-1]
        if hardest in ("enumeration", "total") and not settings.max_clues:
            return True
        level = self._level(opened)
        first, board = beginning(level.first if settings.puzzle else level, settings.total)
        solve, rounds = Solve(first, board, Deducer(first, self._meter)), dict.fromkeys(TECHNIQUES, 0)
        for deductions in solve.rounds(hardest):
            rounds[deductions[0].technique] += 1
        return solve.is_finished and (
            not settings.max_clues or needs_at_most(settings.max_clues, first, board, rounds, self._meter)
        )

    def _level(self, opened: Collection[int]) -> Level:
        answer = self._answer
        return Level.of(answer.with_cells({answer.grid.cell(cell): "S" for cell in self._silent}), opened)
