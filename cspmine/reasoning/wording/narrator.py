"""Deductions, which know only numbers, as steps: each with its proof, its pattern and its words."""

from cspmine.analysis.proofs import sum_and_cases
from cspmine.analysis.results import PATTERNS, Step
from cspmine.model.problem import Problem
from cspmine.reasoning.deduction.knowledge import Deduction, Knowledge
from cspmine.reasoning.deduction.reasoner import Preference
from cspmine.reasoning.patterns import Sighting, sight
from cspmine.reasoning.wording.bounds import bounds_text
from cspmine.reasoning.wording.phrases import Phrases
from cspmine.reasoning.wording.steps import step_text
from cspmine.rules.classic import BoardProblem


class Narrator(Preference):
    """Describes the deductions about one problem. It prefers those that have a name, and finishes a pattern."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._sighting: Sighting | None = None

    @property
    def clues_in_hand(self) -> tuple[int, ...]:
        return self._sighting.clues if self._sighting and self._sighting.takes_several_steps else ()

    def rank(self, knowledge: Knowledge, deduction: Deduction) -> int:
        sighting = self._sight(knowledge, deduction)
        return PATTERNS.index(sighting.name) if sighting else len(PATTERNS)

    def describe(self, knowledge: Knowledge, deduction: Deduction) -> Step:
        """`knowledge` is what was known just before the deduction, which has its proof."""
        assert deduction.proof is not None
        problem, values = self.problem, deduction.values
        continues = not deduction.is_hard and set(deduction.clues) <= set(self.clues_in_hand)
        sighting = self._sighting = self._sighting if continues else self._sight(knowledge, deduction)
        if isinstance(problem, BoardProblem):
            alone = Phrases(problem, knowledge)
            beside_picture = Phrases(problem, knowledge, sighting.clues if sighting else deduction.clues)
            text, caption = (step_text(phrases, deduction, sighting, continues) for phrases in (alone, beside_picture))
            groups = tuple(map(problem.named, alone.groups))
        else:
            text = caption = bounds_text(problem, knowledge, deduction)
            groups = ()
        return Step(
            deduction.technique,
            tuple(map(problem.label, sorted(deduction.clues))),
            deduction.technique == "total",
            problem.named([cell for cell in values if not values[cell]]),
            problem.named([cell for cell in values if values[cell]]),
            deduction.smallest,
            text,
            sighting.name if sighting else None,
            *sum_and_cases(deduction.proof, problem),
            continues,
            groups,
            caption,
        )

    def _sight(self, knowledge: Knowledge, deduction: Deduction) -> Sighting | None:
        return sight(self.problem.grid, knowledge, deduction) if isinstance(self.problem, BoardProblem) else None
