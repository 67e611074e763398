"""The deductions of a position as steps: each with its proof, its pattern and its words."""

import math
from collections.abc import Iterable
from functools import cached_property

from cspmine.analysis.proofs import sum_and_cases
from cspmine.analysis.results import PATTERNS, Step
from cspmine.board.grid import Cell
from cspmine.board.position import Position
from cspmine.model.indexed import indexed_model
from cspmine.model.model import Model
from cspmine.reasoning.narrator import Narrator
from cspmine.reasoning.patterns import Sighting, sight
from cspmine.reasoning.phrases import Phrases
from cspmine.reasoning.rules import Deduction, Knowledge
from cspmine.reasoning.step_text import step_text


class BoardNarrator(Narrator):
    """It likes deductions that have a name, and finishes a pattern that it began."""

    def __init__(self, position: Position) -> None:
        self.subject = self._position = position
        self._sighting: Sighting | None = None

    @cached_property
    def model(self) -> Model:
        return indexed_model(self._position)

    def name(self, variable: int) -> Cell:
        return self._position.grid.cell(variable)

    def layout(self, solution: Iterable[int]) -> frozenset[Cell]:
        return self._position.flags.union(map(self.name, solution))

    def distance(self, one: int, other: int) -> float:
        return math.dist(self.name(one), self.name(other))

    @property
    def clues_in_hand(self) -> tuple[int, ...]:
        return self._sighting.clues if self._sighting and self._sighting.takes_several_steps else ()

    def rank(self, knowledge: Knowledge, deduction: Deduction) -> int:
        sighting = sight(self._position.grid, knowledge, deduction)
        return PATTERNS.index(sighting.name) if sighting else len(PATTERNS)

    def describe(self, knowledge: Knowledge, deduction: Deduction) -> Step:
        assert deduction.proof is not None
        position, cell, values = self._position, self._position.grid.cell, deduction.values
        continues = not deduction.is_hard and set(deduction.clues) <= set(self.clues_in_hand)
        sighting = self._sighting = self._sighting if continues else sight(position.grid, knowledge, deduction)
        alone = Phrases(position, knowledge)
        beside_picture = Phrases(position, knowledge, sighting.clues if sighting else deduction.clues)
        text, caption = (step_text(phrases, deduction, sighting, continues) for phrases in (alone, beside_picture))
        return Step(
            deduction.technique,
            tuple(map(cell, sorted(deduction.clues))),
            deduction.technique == "total",
            tuple([cell(index) for index in sorted(values) if not values[index]]),
            tuple([cell(index) for index in sorted(values) if values[index]]),
            deduction.smallest,
            text,
            sighting.name if sighting else None,
            *sum_and_cases(deduction.proof, cell, cell),
            continues,
            tuple([tuple(map(cell, group)) for group in alone.groups]),
            caption,
        )
