"""The verdict on each click, from what the player could see. Nothing here is given a layout."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from typing import Literal, NamedTuple

from cspmine.analysis.analyze import Analysis, analysis_of
from cspmine.analysis.fitting import layouts
from cspmine.analysis.forced import decide
from cspmine.analysis.memo import Memo
from cspmine.base.budget import Meter
from cspmine.base.errors import Limit, LimitError
from cspmine.base.percent import Chance
from cspmine.board.grid import Cell, Grid
from cspmine.board.position import COVERED, Position
from cspmine.rules.classic import BoardProblem

Verdict = Literal["first", "safe", "needless", "forced", "mine", "undecided"]


class Judgement(NamedTuple):
    """`analysis` is that of the position, unless the click needed none."""

    verdict: Verdict
    risk: Chance | None
    analysis: Analysis | None = None
    limit: Limit | None = None


class Judge:
    """Judges the clicks of one game, in order."""

    def __init__(self, grid: Grid, mines: int, meter: Meter, memo: Memo) -> None:
        self._grid, self._mines = grid, mines
        self._meter, self._memo = meter, memo
        self._safe: set[int] = set()  # a cell that is proved safe stays so, and most clicks are on those

    def judge(self, codes: bytes | bytearray, targets: Collection[int]) -> Judgement:
        """`codes` are those of the position before the click."""
        if self._safe.issuperset(targets):
            return Judgement("safe", Fraction(0))
        if not any(clue in codes for clue in range(COVERED)):
            return Judgement("first", Fraction(0))
        if limit := self._meter.stop:
            return Judgement("undecided", None, limit=limit)
        position = Position(self._grid, bytes(codes), self._mines).without_flags()
        problem = BoardProblem(position)
        values = decide(problem, self._meter, self._memo).values
        self._safe.update([index for index, mined in values.items() if not mined])
        if self._safe.issuperset(targets):
            return Judgement("safe", Fraction(0))
        analysis = analysis_of(problem, self._meter, self._memo)
        self._safe.update(map(position.grid.index, analysis.safe))
        return self._unproved(analysis, [position.grid.cell(index) for index in targets if index not in self._safe])

    def _unproved(self, analysis: Analysis, cells: list[Cell]) -> Judgement:
        if not cells:
            return Judgement("safe", Fraction(0))
        if analysis.mined.intersection(cells):
            return Judgement("mine", Fraction(1), analysis)
        verdict: Verdict = "needless" if analysis.safe else "forced"
        if analysis.undecided.intersection(cells) or (analysis.undecided and not analysis.safe):
            verdict = "undecided"
        try:
            return Judgement(verdict, self._risk(analysis, cells), analysis, analysis.limit)
        except LimitError as error:
            return Judgement(verdict, None, analysis, analysis.limit or error.limit)

    def _risk(self, analysis: Analysis, cells: list[Cell]) -> Chance:
        """The chance that any of the cells is a mine."""
        chances = analysis.probabilities
        if chances is None or (len(cells) > 1 and chances.layouts is None):
            raise LimitError("budget")
        if len(cells) == 1:
            return chances[cells[0]]
        budget = replace(self._meter.budget, time_limit=self._meter.seconds_left)
        return 1 - layouts(analysis.position, budget=budget, watch=self._meter.watch).chance(safe=cells)
