"""How much work a board or puzzle asks of a person: the cost of its walk-through, and its hardest step."""

import heapq
from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from cspmine.analysis.results import Step, Technique
from cspmine.base.budget import Allowance, Meter
from cspmine.base.errors import LimitError
from cspmine.board.board import Board
from cspmine.board.position import Position
from cspmine.generation.solving import Solve
from cspmine.model.model import Model
from cspmine.reasoning.deduction.core_steps import CoreFinder
from cspmine.reasoning.deduction.knowledge import Deduction
from cspmine.reasoning.deduction.rounds import Deducer, forced_round
from cspmine.reasoning.walkthrough import narrate

_POINTS_A_ROUND: dict[Technique, float] = {"count": 0.1, "subset": 1, "overlap": 2}
_RATING_WORK = 1_500  # forced cells, each of which takes a core; a rating is not worth more than a few seconds
_WORK_A_CLUE = 6  # of a step with the total
_WORTH_SEEKING = 4  # clues; once one step cannot be proved the smallest, the search for larger ones seldom ends
_PROVING_WORK = 20  # times the usual, since a wrong refusal would change what a seed deals


class Effort(NamedTuple):
    """`hardest_step` is the most clues that one step must combine. The mine total is not counted among them."""

    rating: float
    hardest_step: int


def rate(first: Position, board: Board | None, rounds: Mapping[Technique, int], meter: Meter) -> Effort:
    """The effort of what logic is known to solve, in these `rounds`."""
    hardest = _hardest_step(first, board, rounds, None, meter)
    if hardest is None:
        raise RuntimeError("a solve in small steps stalled where a solve in rounds did not")
    points = sum(rounds[technique] * each for technique, each in _POINTS_A_ROUND.items())
    if rounds["enumeration"] or rounds["total"]:
        deducer = Deducer(first, meter)
        solve = Solve(first, board, deducer)
        for deductions in solve.rounds():
            if deductions[0].is_hard:
                points += sum(map(_points, narrate(solve.position, deducer.knowledge, deductions, meter).steps))
    return Effort(round(points, 1), hardest)


def needs_at_most(
    clues: int, first: Position, board: Board | None, rounds: Mapping[Technique, int], meter: Meter
) -> bool:
    """Whether steps of so many clues solve it. Knowing more never hinders, so the order of the steps cannot matter."""
    hardest = _hardest_step(first, board, rounds, clues, meter.share(_PROVING_WORK))
    return hardest is not None and hardest <= clues


def _hardest_step(
    first: Position, board: Board | None, rounds: Mapping[Technique, int], most_clues: int | None, meter: Meter
) -> int | None:
    if not rounds["enumeration"] and not rounds["total"]:
        return 2 if rounds["subset"] or rounds["overlap"] else min(rounds["count"], 1)
    deducer = _SmallSteps(first, meter, most_clues)
    solve = Solve(first, board, deducer)
    deque(solve.rounds(), 0)
    return deducer.hardest if solve.is_finished else None


def _points(step: Step) -> float:
    if not step.caption:  # the budget ran out before it had a reason
        raise LimitError("budget")
    if step.total:
        return 2 + len(step.clues)  # adding up clues is long, but not hard
    return _POINTS_A_ROUND.get(step.technique, len(step.clues) ** 2 / 2)


class _SmallSteps(Deducer):
    """Cuts each hard round down to its smallest step, and stalls if that has more than `most_clues`."""

    def __init__(self, position: Position, meter: Meter, most_clues: int | None) -> None:
        super().__init__(position, meter)
        self.hardest = 0
        self._allowance = Allowance(meter, _RATING_WORK)
        self._most_clues = most_clues

    def next_round(self, hardest: Technique = "total") -> list[Deduction]:
        deductions = super().next_round(hardest)
        if deductions and deductions[0].is_hard:
            self._note_changes(set(deductions[0].clues))  # the rest of the round is still to be found
            deductions = self._smallest(deductions[0])
        if deductions:
            self.hardest = max(self.hardest, len(deductions[0].clues))
        return deductions

    def _smallest(self, whole: Deduction) -> list[Deduction]:
        cores, most = CoreFinder(self.knowledge, self._meter), self._most_clues
        self._allowance.spend(len(whole.values))
        steps = [cores.by_enumeration(whole.values)] if whole.technique == "enumeration" else []
        if not steps or len(steps[0].clues) > self.hardest:
            live = len(self.knowledge.constraints())
            for alike in self._open_to_the_total(whole, len(steps[0].clues) if steps else None):
                bounds = [len(step.clues) for step in steps] + ([] if most is None else [most + 1])
                if most is None and not all(step.smallest for step in steps):
                    bounds.append(_WORTH_SEEKING + 1)
                self._allowance.spend(live / 2)
                if bounds and not cores.total_may_prove(*min(alike.items()), min(bounds)):
                    continue
                self._allowance.spend(live * _WORK_A_CLUE)
                steps.append(cores.by_total(alike))
                if len(steps[-1].clues) <= self.hardest:
                    break
        fitting = [step for step in steps if most is None or len(step.clues) <= most]
        if not fitting and not all(step.smallest for step in steps):
            raise LimitError("budget")
        return sorted(fitting, key=lambda step: len(step.clues))[:1]

    def _open_to_the_total(self, whole: Deduction, fewer_than: int | None) -> list[dict[int, bool]]:
        """The cells that the total may prove with `fewer_than` clues, grouped by the clues that they touch."""
        if fewer_than is not None:
            rest = self.knowledge.remainder()
            if not _total_may_bind(rest, fewer_than - 1):
                return []
            (whole,) = forced_round("total", rest, self._meter, None, self.knowledge.is_variant)
        return [{cell: whole.values[cell] for cell in cells} for cells in self.knowledge.alike(whole.values)]


def _total_may_bind(model: Model, clues: int) -> bool:
    """It adds nothing to so many clues if a mine and a safe cell always lie outside them."""
    if model.total is None or any([clue.low != clue.high for clue in model.constraints]):
        return model.total is not None
    most_mines = sum(heapq.nlargest(clues, [clue.low for clue in model.constraints]))
    most_safe = sum(heapq.nlargest(clues, [len(clue.variables) - clue.low for clue in model.constraints]))
    return most_mines >= model.total or most_safe >= len(model.variables) - model.total
