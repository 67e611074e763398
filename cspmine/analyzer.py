"""The analyses, with a memory from one position to the next."""

from collections.abc import Hashable

from cspmine.analysis.analyze import ESTIMATE_SEED, Analysis, Method, analysis_of
from cspmine.analysis.contents import Contents, contents_of
from cspmine.analysis.exact_count import probabilities_of
from cspmine.analysis.flags import problem_of
from cspmine.analysis.forced import forced_cells_of
from cspmine.analysis.memo import Memo
from cspmine.analysis.probabilities import Probabilities
from cspmine.analysis.results import ForcedCells
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.randomness import Seed
from cspmine.board.position import Flags, Position, Subject, require_position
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
        position: Subject,
        *,
        method: Method = "auto",
        flags: Flags = "check",
        contents: bool = False,
        seed: Seed = ESTIMATE_SEED,
        budget: Budget = DEFAULT_BUDGET,
        watch: Watch | None = None,
    ) -> Analysis[Subject]:
        meter = Meter(budget, watch)
        problem = problem_of(position, flags, meter, self.memo)
        return analysis_of(problem, meter, self.memo, method=method, contents=contents, seed=seed)

    def probabilities(
        self, position: Subject, *, flags: Flags = "check", budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None
    ) -> Probabilities[Subject]:
        return probabilities_of(position, flags, Meter(budget, watch), self.memo)

    def forced_cells(
        self,
        position: Position | Model,
        *,
        flags: Flags = "check",
        budget: Budget = DEFAULT_BUDGET,
        watch: Watch | None = None,
    ) -> ForcedCells:
        meter = Meter(budget, watch)
        return forced_cells_of(problem_of(position, flags, meter, self.memo), meter, self.memo)

    def contents(
        self, position: Position, *, flags: Flags = "check", budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None
    ) -> Contents:
        meter = Meter(budget, watch)
        return contents_of(problem_of(position, flags, meter, self.memo), meter, self.memo)

    def explain(
        self,
        position: Subject,
        cell: Hashable | None = None,
        *,
        all: bool = False,
        flags: Flags = "check",
        budget: Budget = DEFAULT_BUDGET,
        watch: Watch | None = None,
    ) -> Explanation[Subject]:
        return explanation_of(position, Meter(budget, watch), self.memo, cell=cell, all=all, flags=flags)

    def advise(
        self,
        position: Position,
        *,
        effort: int = HINT_EFFORT,
        flags: Flags = "check",
        budget: Budget = DEFAULT_BUDGET,
        watch: Watch | None = None,
    ) -> Advice:
        meter = Meter(budget, watch)
        return advice_on(
            problem_of(require_position(position), flags, meter, self.memo), meter, self.memo, effort=effort
        )

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return type(self), ()
