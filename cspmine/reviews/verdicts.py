"""The verdict on each click, from what the player could see. Nothing here is given a layout."""

from collections.abc import Callable, Collection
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
from cspmine.board.grid import Cell
from cspmine.board.position import Position
from cspmine.rules.problems import board_problem

Verdict = Literal["first", "safe", "needless", "forced", "mine", "undecided"]


class Judgement(NamedTuple):
    """`analysis` is that of the position, unless the click needed none."""

    verdict: Verdict
    risk: Chance | None
    analysis: Analysis | None = None
    limit: Limit | None = None


FIRST = Judgement("first", Fraction(0))


def has_move(analysis: Analysis) -> bool:
    return bool(analysis.safe or (analysis.mined and analysis.position.clue_rule.marks_mines))


class Judge:
    """Judges the clicks of one game, in order."""

    def __init__(self, meter: Meter, memo: Memo) -> None:
        self._meter, self._memo = meter, memo
        self._proved = set[int](), set[int]()  # the safe cells and the mines; what is proved stays so

    def judge(self, see: Callable[[], Position], targets: Collection[int], marks: bool = False) -> Judgement:
        """`see` gives the position before the click, which may be one that `marks` a mine. Most clicks need no look."""
        proved = self._proved[marks]
        if proved.issuperset(targets):
            return Judgement("safe", Fraction(0))
        if limit := self._meter.stop:
            return Judgement("undecided", None, limit=limit)
        position = see().without_flags()
        problem = board_problem(position)
        values = decide(problem, self._meter, self._memo, by="count").values
        proved.update([index for index, mined in values.items() if mined == marks])
        if proved.issuperset(targets):
            return Judgement("safe", Fraction(0))
        analysis = analysis_of(problem, self._meter, self._memo)
        proved.update(map(position.grid.index, analysis.mined if marks else analysis.safe))
        return self._unproved(analysis, [position.grid.cell(index) for index in targets if index not in proved], marks)

    def _unproved(self, analysis: Analysis, cells: list[Cell], marks: bool) -> Judgement:
        if not cells:
            return Judgement("safe", Fraction(0))
        if (analysis.safe if marks else analysis.mined).intersection(cells):
            return Judgement("mine", Fraction(1), analysis)
        verdict: Verdict = "needless" if has_move(analysis) else "forced"
        if analysis.undecided.intersection(cells) or (analysis.undecided and verdict == "forced"):
            verdict = "undecided"
        try:
            risk = self._risk(analysis, cells)
            return Judgement(verdict, 1 - risk if marks else risk, analysis, analysis.limit)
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
