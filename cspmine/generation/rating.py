"""How much work a board or puzzle asks of a person: a solve that takes each hard step singly, smallest first."""

import heapq
from collections.abc import Mapping
from typing import NamedTuple

from cspmine.analysis.results import Technique
from cspmine.base.budget import Allowance, Meter
from cspmine.base.errors import LimitError
from cspmine.board.position import Position
from cspmine.generation.solving import Solve
from cspmine.model.model import Model
from cspmine.reasoning.deduction.core_steps import CoreFinder
from cspmine.reasoning.deduction.knowledge import Deduction
from cspmine.reasoning.deduction.rounds import Deducer, forced_round

_POINTS_A_ROUND: dict[Technique, float] = {"count": 0.1, "subset": 1, "overlap": 2}
_RATING_WORK = 1_500  # forced cells, each of which takes a core; a rating is not worth more than a few seconds
_WORK_A_CLUE = 6  # of a step with the total
_WORTH_SEEKING = 4  # clues; once one step cannot be proved the smallest, the search for larger ones seldom ends
_PROVING_WORK = 20  # times the usual, since a wrong refusal would change what a seed deals


class Effort(NamedTuple):
    """`hardest_step` is the most clues that one step must combine. The mine total is not counted among them."""

    rating: float
    hardest_step: int


def rate(first: Position, numbers: bytes | None, rounds: Mapping[Technique, int], meter: Meter) -> Effort:
    """The effort of what logic is known to solve, in these `rounds`."""
    effort = _easy_effort(rounds) or _solved_effort(first, numbers, None, meter)
    if effort is None:
        raise RuntimeError("a solve in small steps stalled where a solve in rounds did not")
    return effort


def needs_at_most(
    clues: int, first: Position, numbers: bytes | None, rounds: Mapping[Technique, int], meter: Meter
) -> bool:
    """Whether steps of so many clues solve it. Knowing more never hinders, so the order of the steps cannot matter."""
    effort = _easy_effort(rounds) or _solved_effort(first, numbers, clues, meter.share(_PROVING_WORK))
    return effort is not None and effort.hardest_step <= clues


def _easy_effort(rounds: Mapping[Technique, int]) -> Effort | None:
    """With no hard round, the rounds tell it all."""
    if rounds["enumeration"] or rounds["total"]:
        return None
    points = sum(rounds[technique] * each for technique, each in _POINTS_A_ROUND.items())
    return Effort(round(points, 1), 2 if rounds["subset"] or rounds["overlap"] else min(rounds["count"], 1))


def _solved_effort(first: Position, numbers: bytes | None, most_clues: int | None, meter: Meter) -> Effort | None:
    deducer = _SmallSteps(first, meter, most_clues)
    solve = Solve(first, numbers, deducer)
    points = sum(_points(deductions[0]) for deductions in solve.rounds())
    return Effort(round(points, 1), deducer.hardest) if solve.is_finished else None


def _points(step: Deduction) -> float:
    if step.technique == "total":
        return 2 + len(step.clues)  # adding up clues is long, but not hard
    return len(step.clues) ** 2 / 2 if step.technique == "enumeration" else _POINTS_A_ROUND[step.technique]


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
            (whole,) = forced_round("total", rest, self._meter)
        groups: dict[tuple[int, ...], dict[int, bool]] = {}
        for cell, mined in sorted(whole.values.items(), key=lambda entry: len(self.knowledge.clues_of[entry[0]])):
            groups.setdefault(tuple(self.knowledge.clues_of[cell]), {})[cell] = mined
        return list(groups.values())


def _total_may_bind(model: Model, clues: int) -> bool:
    """It adds nothing to so many clues if a mine and a safe cell always lie outside them."""
    if model.total is None:
        return False
    most_mines = sum(heapq.nlargest(clues, [clue.low for clue in model.constraints]))
    most_safe = sum(heapq.nlargest(clues, [len(clue.variables) - clue.low for clue in model.constraints]))
    return most_mines >= model.total or most_safe >= len(model.variables) - model.total
