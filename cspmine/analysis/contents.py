"""What each covered cell could turn out to hold."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from cspmine.analysis.exact_count import probabilities
from cspmine.analysis.flags import problem_of
from cspmine.analysis.forced import decide
from cspmine.analysis.memo import Memo
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import InputError, LimitError
from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, FLAG, Flags, Position
from cspmine.counting.exact.contents import Neighbourhoods
from cspmine.model.components import split
from cspmine.model.problem import Problem
from cspmine.rules.classic import BoardProblem
from cspmine.solvers.backbone import Backbone

Content = Literal["mine"] | int


@dataclass(frozen=True, repr=False)
class Contents(Mapping[Cell, tuple[Content, ...]]):
    """Maps each covered or flagged cell to what it holds in some whole layout: `"mine"`, then numbers in order."""

    position: Position
    _by_cell: dict[Cell, tuple[Content, ...]] = field(hash=False)

    def __getitem__(self, cell: Cell | str) -> tuple[Content, ...]:
        return self._by_cell[self.position.grid.cell(BoardProblem(self.position).unopened(cell))]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._by_cell)

    def __len__(self) -> int:
        return len(self._by_cell)

    def __repr__(self) -> str:
        return f"<Contents of {len(self)} cells of a {self.position.width}x{self.position.height} board>"

    def chances(self, cell: Cell | str, *, budget: Budget = DEFAULT_BUDGET) -> dict[Content, Fraction]:
        """The exact chance of each of one cell's contents. It needs the mine total, and counts once for each."""
        whole = probabilities(self.position, flags="trust", budget=budget)
        chances: dict[Content, Fraction] = {}
        for content in self[cell]:
            if content == "mine":
                chances[content] = Fraction(whole[cell])
            else:
                opened = self.position.with_cells({self.position.grid.cell(self.position.grid.index(cell)): content})
                chances[content] = Fraction(
                    probabilities(opened, flags="trust", budget=budget).layouts or 0, whole.layouts
                )
        return chances


def contents(
    position: Position, *, flags: Flags = "check", budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None
) -> Contents:
    """For every covered cell, exactly which of a mine and the numbers 0 to 8 it holds in some whole layout.

    Raises `LimitError` on a frontier too wide to count, and `ContradictionError` if no layout fits.

    >>> found = contents(Position.from_rows(["001??", "012??", "01???"], mines=3))
    >>> found[1, 3], found.chances((1, 3))
    (('mine', 3), {'mine': Fraction(1, 2), 3: Fraction(1, 2)})
    """
    meter, memo = Meter(budget, watch), Memo()
    return contents_of(problem_of(position, flags, meter, memo), meter, memo)


def contents_of(problem: Problem, meter: Meter, memo: Memo) -> Contents:
    if problem.flag_check.limit:
        raise LimitError(problem.flag_check.limit)
    key = "contents", problem.key, meter.budget.work, meter.budget.memory
    found: Contents | None = None if meter.is_stopped else memo.get(key)
    if found is None:
        found = contents_given(problem, decide(problem, meter, memo), meter)
        memo.keep(key, found, 250 * len(problem.codes))
    return found


def contents_given(problem: Problem, backbone: Backbone, meter: Meter) -> Contents:
    if not isinstance(problem, BoardProblem):
        raise InputError("a model's variables show no numbers, so contents need a Position")
    if not problem.stated.has_plain_clues:
        raise InputError("what a covered cell could show is worked out only under the classic rule, with clues up to 8")
    if backbone.limit:
        raise LimitError(backbone.limit)
    neighbourhoods = Neighbourhoods(split(problem.model, backbone.values), meter)
    by_cell: dict[Cell, tuple[Content, ...]] = {}
    for number, (cell, code) in enumerate(zip(problem.cells, problem.codes, strict=False)):
        if code == FLAG or backbone.values.get(number):
            by_cell[cell] = ("mine",)
        elif code == COVERED:
            flags, covered = problem.counted(number)
            mine: tuple[Content, ...] = () if number in backbone.values else ("mine",)
            by_cell[cell] = (*mine, *[flags + mines for mines in neighbourhoods.sums(number, covered)])
    return Contents(problem.stated, by_cell)
