"""The analyses, with a memory from one position to the next."""

from collections.abc import Hashable
from typing import overload

from cspmine.analysis.analyze import ESTIMATE_SEED, Analysis, Method, analysis_of
from cspmine.analysis.contents import Contents, contents_of
from cspmine.analysis.exact_count import probabilities_of
from cspmine.analysis.forced import forced_cells_of
from cspmine.analysis.memo import Memo
from cspmine.analysis.model_chances import ModelProbabilities, model_probabilities
from cspmine.analysis.probabilities import Probabilities
from cspmine.analysis.results import ForcedCells
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.randomness import Seed
from cspmine.board.position import Flags, Position
from cspmine.hints import HINT_EFFORT
from cspmine.hints.advice import Advice, advice_on
from cspmine.model.model import Model
from cspmine.reasoning.explain import Explanation, explanation_of


class Analyzer:
    """Each method takes and gives just what the function of its name does, and reuses the work of earlier calls.

    Positions may come in any order and from any thread. The memory is bounded, and a pickle leaves it behind.

    >>> analyzer = Analyzer()
    >>> position = Position.from_rows(["001??", "012??", "01???"], mines=3)
    >>> analyzer.analyze(position).layouts, analyzer.advise(position).cell
    (6, (2, 3))
    """

    def __init__(self) -> None:
        self.memo = Memo()

    def analyze(
        self,
        position: Position,
        *,
        method: Method = "auto",
        flags: Flags = "trust",
        contents: bool = False,
        seed: Seed = ESTIMATE_SEED,
        budget: Budget = DEFAULT_BUDGET,
        watch: Watch | None = None,
    ) -> Analysis:
        meter = Meter(budget, watch)
        return analysis_of(position, meter, self.memo, method=method, flags=flags, contents=contents, seed=seed)

    @overload
    def probabilities(
        self, position: Position, *, budget: Budget = ..., watch: Watch | None = ...
    ) -> Probabilities: ...
    @overload
    def probabilities(
        self, position: Model, *, budget: Budget = ..., watch: Watch | None = ...
    ) -> ModelProbabilities: ...
    def probabilities(
        self, position: Position | Model, *, budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None
    ) -> Probabilities | ModelProbabilities:
        if isinstance(position, Model):
            return model_probabilities(position, Meter(budget, watch))
        return probabilities_of(position, Meter(budget, watch), self.memo)

    def forced_cells(
        self, position: Position, *, budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None
    ) -> ForcedCells:
        return forced_cells_of(position, Meter(budget, watch), self.memo)

    def contents(self, position: Position, *, budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None) -> Contents:
        return contents_of(position, Meter(budget, watch), self.memo)

    def explain(
        self,
        position: Position | Model,
        cell: Hashable | None = None,
        *,
        all: bool = False,
        flags: Flags = "trust",
        budget: Budget = DEFAULT_BUDGET,
        watch: Watch | None = None,
    ) -> Explanation:
        return explanation_of(position, Meter(budget, watch), self.memo, cell=cell, all=all, flags=flags)

    def advise(
        self,
        position: Position,
        *,
        effort: int = HINT_EFFORT,
        flags: Flags = "trust",
        budget: Budget = DEFAULT_BUDGET,
        watch: Watch | None = None,
    ) -> Advice:
        return advice_on(position, Meter(budget, watch), self.memo, effort=effort, flags=flags)

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return type(self), ()
