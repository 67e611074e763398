"""What stands between deductions, which know only numbers, and the position or model that they are about."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from cspmine.analysis.results import Step
from cspmine.board.position import Position
from cspmine.model.model import Model
from cspmine.reasoning.reasoner import Taste
from cspmine.reasoning.rules import Deduction, Knowledge


class Narrator(Taste, ABC):
    """Describes the deductions about one `subject`, in their order."""

    subject: Position | Model

    @property
    @abstractmethod
    def model(self) -> Model:
        """The subject, with numbers for its variables and for its labels."""

    @abstractmethod
    def name(self, variable: int) -> Any: ...

    @abstractmethod
    def describe(self, knowledge: Knowledge, deduction: Deduction) -> Step:
        """`knowledge` is what was known just before the deduction, which has its proof."""

    def layout(self, solution: Iterable[int]) -> frozenset[Any]:
        return frozenset(map(self.name, solution))

    def distance(self, one: int, other: int) -> float:
        return abs(one - other)
