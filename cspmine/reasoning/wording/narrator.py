"""Deductions, which know only numbers, as steps: each with its proof, its pattern and its words."""

from cspmine.analysis.proofs import sum_and_cases
from cspmine.analysis.results import PATTERNS, Step
from cspmine.board.variants.clues import VANILLA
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
        clues, rules = problem.cited(deduction.clues)
        has_proof = deduction.proof and problem.has_sums(deduction.clues)
        return Step(
            deduction.technique,
            clues,
            deduction.technique == "total",
            problem.named([cell for cell in values if not values[cell]]),
            problem.named([cell for cell in values if values[cell]]),
            deduction.smallest,
            text,
            sighting.name if sighting else None,
            *(sum_and_cases(deduction.proof, problem) if has_proof else (None, None)),
            continues,
            groups,
            caption,
            rules,
        )

    def _sight(self, knowledge: Knowledge, deduction: Deduction) -> Sighting | None:
        problem = self.problem
        if not isinstance(problem, BoardProblem) or (problem.is_variant and not _is_classic(problem, deduction)):
            return None
        return sight(problem.grid, knowledge, deduction)


def _is_classic(problem: BoardProblem, deduction: Deduction) -> bool:
    """A pattern may take in clues beyond those of its first step, so all must count as the classic ones do."""
    position = problem.stated
    return position.clue_rule is VANILLA and not position.special and problem.has_sums(deduction.clues)
